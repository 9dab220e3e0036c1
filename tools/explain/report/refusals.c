/* Why a run, or the search for other orders, was given up. */
#include "report/report.h"

/** Whether a callback is queued, and is kept waiting by `hog`. */
static bool is_starved(const struct cause *cause, const struct cause *hog)
{
    return cause->fate == QUEUED && (cause->at.line != hog->at.line ||
                                     cause->at.column != hog->at.column);
}

/** Names the oldest few callbacks that never got to run. */
static const char *name_starved(struct page *page, const struct vm *vm,
                                const char *heading)
{
    const struct cause *oldest[4] = {0};
    struct text list = arena_text(&page->arena);
    size_t count = 0;

    for (const struct cause *cause = vm->causes; cause; cause = cause->older) {
        if (is_starved(cause, vm->cause)) {
            oldest[count++ % COUNT_OF(oldest)] = cause;
        }
    }
    for (size_t i = 0; i < count && i < COUNT_OF(oldest); i++) {
        text_add(&list, i > 0 ? ", " : heading);
        text_add(&list, name_callback(
                            page, oldest[(count - 1 - i) % COUNT_OF(oldest)]));
    }
    if (count > COUNT_OF(oldest)) {
        text_add(&list, SAY(page, " and %zu more", count - COUNT_OF(oldest)));
    }
    return count > 0 ? SAY(page, "%s.", text_string(&list))
                     : "\nNothing else was waiting.";
}

/* A run is taken to be in a rut once it has gone round this often. */
enum {
    RUT = 1000
};

/**
 * Whether the run seems unable to end: each callback has asked for the next,
 * and none has tested anything but a flag. A loop that counts may just be long.
 */
static bool is_in_rut(const struct vm *vm, bool within_drain)
{
    size_t length = vm->cause->beats;

    for (const struct cause *cause = vm->cause;
         cause != NULL && length < RUT &&
         (!within_drain || is_drained(cause->source));
         cause = cause->parent) {
        length++;
    }
    return length >= RUT && vm->callbacks - vm->tested_in >= RUT;
}

static const char *tell_limit(struct page *page, const struct vm *vm)
{
    const char *limit = vm->refusal.message;
    bool is_one_callback =
        vm->callbacks < RUT ||
        vm->steps_at_callback - vm->steps_left > MAX_STEPS / 100;
    const char *place =
        is_one_callback
            ? SAY(page, "It was in %s, which nothing can interrupt.",
                  name_callback(page, vm->cause))
        : vm->drain_length >= RUT
            ? SAY(page, "It was %zu callbacks into the drain after %s.",
                  vm->drain_length, name_callback(page, vm->task))
            : SAY(page, "It had run %zu callbacks, and come to %s.",
                  vm->callbacks, name_callback(page, vm->task));

    return SAY(
        page,
        "gave up at %s\nThat limit is this tool's, and not Node's. %s%s%s",
        limit, place, name_starved(page, vm, "\nStill waiting: "),
        is_one_callback && strstr(limit, "steps") != NULL
            ? "\nIf this loop is only there to take time, wait on "
              "Date.now() instead."
            : "");
}

const char *tell_refusal(struct page *page, const struct run *run)
{
    const struct vm *vm = &run->vm;
    const char *limit = vm->refusal.message;

    if (!vm->is_exhausted) {
        return limit != NULL ? limit : strerror(-run->result);
    }
    if (vm->steps_at_callback - vm->steps_left > MAX_STEPS / 100 ||
        !is_in_rut(vm, false)) {
        return tell_limit(page, vm);
    }
    if (vm->drain_length >= RUT && is_in_rut(vm, true)) {
        return SAY(
            page,
            "starvation: each %s queues another\nWhile that goes on, the "
            "drain cannot end, and the loop never gets its turn %s.%s\nGave up "
            "after %zu in a row, at %s.",
            vm->cause->source == FROM_TICK ? "tick" : "microtask",
            cite(page, 5), name_starved(page, vm, "\nWhat never runs: "),
            vm->drain_length, limit);
    }
    for (const struct cause *cause = vm->causes; cause; cause = cause->older) {
        if (cause->source == FROM_TIMEOUT && is_starved(cause, vm->task)) {
            return tell_limit(page, vm); /* That one may end the program. */
        }
    }
    if (vm->task->source == FROM_INTERVAL) {
        return SAY(
            page,
            "%s is never cleared\nSo the program does not end %s. Gave up "
            "at %s.",
            name_callback(page, vm->task), cite(page, 11), limit);
    }
    return SAY(page,
               "the program does not seem to end\nThere is always more to do "
               "after %s. Gave up at %s.",
               name_callback(page, vm->task), limit);
}

struct refusal suggest_live(struct page *page, const struct puzzle *puzzle,
                            struct refusal refusal)
{
    if (refusal.message != NULL) {
        refusal.message = SAY(
            page,
            "%s\nTo see one real run%s, with your rights: explain --live %s",
            refusal.message,
            puzzle->setting.in_browser ? ", in Node and not in a page"
                                       : " on your own Node",
            strstr(refusal.message, "TypeScript") != NULL ? "FILE.ts" : "FILE");
    }
    return refusal;
}

struct refusal tell_failure(struct page *page, const struct survey *survey)
{
    const struct run *run = &survey->failure;
    const struct explorer *explorer = &survey->explorer;

    if (survey->has_failed &&
        (!run->vm.is_exhausted || run->vm.recording.is_on)) {
        return (struct refusal){tell_refusal(page, run), run->vm.refusal.at};
    }
    return (struct refusal){
        .message = SAY(
            page,
            "gave up the search at %s\nThere may be more orders than those "
            "found in %zu schedule%s.%s",
            survey->has_failed ? run->vm.refusal.message
                               : SAY(page, "the limit of %zu schedules",
                                     explorer->most_schedules),
            explorer->schedules_run, explorer->schedules_run == 1 ? "" : "s",
            survey->puzzle->setting.has_flags
                ? " A smaller --stall needs fewer, and --plain needs none."
                : "")};
}
