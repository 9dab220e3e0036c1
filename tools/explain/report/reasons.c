/* Why a callback ran when it did, or why a run was given up, in words. */
#include "report/report.h"

#include <inttypes.h>

/* What the book says about one source of callbacks. */
static const struct {
    const char *noun;
    int chapter;
    const char *rule;
} lessons[SOURCES] = {
    [FROM_SCRIPT] = {"script", 4,
                     "No callback can run until the whole script has"},
    [FROM_MODULE] = {"module's top level", 12,
                     "It is itself a microtask, so here, unlike in a script, "
                     "promise callbacks come before ticks"},
    [FROM_TICK] = {"tick", 4,
                   "A drain follows the script and every callback. It runs all "
                   "the ticks, then all the microtasks, then any new ticks"},
    [FROM_MICROTASK] = {"microtask", 5,
                        "Microtasks wait for the ticks, then run oldest first "
                        "until none is left"},
    [FROM_THEN] = {"handler", 9,
                   "A handler becomes a microtask once it is attached and its "
                   "promise has settled. Those that one round of microtasks "
                   "queues make up the next round"},
    [FROM_AWAIT] = {"await", 10,
                    "An await always returns to the caller. The rest of the "
                    "function is a microtask, queued once what it awaits has "
                    "settled"},
    [FROM_THENABLE] = {"thenable", 9,
                       "Resolving with a thenable does not call its then at "
                       "once, but queues a microtask to do so"},
    [FROM_TIMEOUT] = {"timeout", 4,
                      "A timeout waits at least 1 ms. The loop looks for due "
                      "timers once on entry, and then at the end of each turn"},
    [FROM_INTERVAL] =
        {"interval", 11,
         "An interval joins the back of its list again after each "
         "beat, and counts from the start of that beat"},
    [FROM_IMMEDIATE] =
        {"immediate", 4,
         "The check phase comes after poll and before the timers "
         "pass. It runs only the immediates that were waiting "
         "when it began"},
    [FROM_FILE] =
        {"file request", 8,
         "The thread pool reports each job in poll. A stat is one job; "
         "a read is four (open, fstat, read, close), a turn for each"},
    [FROM_BEFORE_EXIT] = {"beforeExit listener", 12,
                          "If the listener gives the loop more work, the loop "
                          "runs again"},
    [FROM_EXIT] = {"exit listener", 12,
                   "From here on no tick, timer or immediate will run"},
    [FROM_UNCAUGHT] = {"uncaughtException listener", 12,
                       "The listener is called at once, and work resumes, but "
                       "the drain after the throw is lost"},
    [FROM_REJECTION] = {"rejection listener", 12,
                        "Rejections are judged at the end of a drain, once no "
                        "tick or microtask is left to add a handler"},
};

const char *name_callback(struct page *page, const struct cause *cause)
{
    const char *noun = lessons[cause->source].noun;

    return cause->source <= FROM_MODULE
               ? SAY(page, "the %s", noun)
               : SAY(page, "the %s from line %d", noun, cause->at.line);
}

static const char *who_asked(struct page *page, const struct cause *cause)
{
    return SAY(page, "T%s called %s", name_callback(page, cause->parent) + 1,
               cause->call);
}

static const char *timeout_facts(struct page *page, const struct moment *moment)
{
    const struct cause *cause = moment->cause;
    uint64_t due = cause->ms + cause->delay;
    const char *lateness =
        moment->ms > due
            ? SAY(page, ", but the thread was busy until %" PRIu64 " ms %s",
                  moment->ms, cite(page, 11))
            : "";

    return SAY(page,
               "%s, with a delay of %" PRIu32 " ms. It fell due at %" PRIu64
               " ms%s.",
               who_asked(page, cause), cause->delay, due, lateness);
}

static const char *drain_facts(struct page *page, const struct moment *moment)
{
    const struct cause *cause = moment->cause;
    bool is_own_drain =
        cause->source == FROM_TICK && cause->parent == moment->task;
    const char *drain = is_own_drain ? "the drain that follows"
                                     : SAY(page, "the drain after %s",
                                           name_callback(page, moment->task));

    if (cause->source == FROM_TICK) {
        bool waited = is_drained(cause->parent->source) &&
                      cause->parent->source != FROM_TICK;

        return SAY(page, "%s%s. The tick runs in %s.", who_asked(page, cause),
                   waited || cause->parent->source == FROM_MODULE
                       ? ", which must wait for all the other microtasks"
                       : "",
                   drain);
    }
    const char *what = cause->source == FROM_AWAIT ? "The await resumes"
                       : cause->source == FROM_THENABLE
                           ? "A thenable's then runs"
                       : cause->source == FROM_THEN
                           ? SAY(page, "The %s handler runs", cause->call)
                           : "The microtask runs";

    return SAY(page, "%s in round %u of %s.", what, moment->round, drain);
}

static const char *facts(struct page *page, const struct moment *moment)
{
    const struct cause *cause = moment->cause;

    switch (cause->source) {
    case FROM_SCRIPT:
        return "The script itself prints this, before the loop begins.";
    case FROM_MODULE:
        return "The module's top level prints this, before the loop begins.";
    case FROM_TIMEOUT:
        return timeout_facts(page, moment);
    case FROM_INTERVAL:
        return SAY(page, "The %" PRIu32 " ms interval beats at %" PRIu64 " ms.",
                   cause->delay, moment->ms);
    case FROM_IMMEDIATE:
        return SAY(page,
                   "%s, and this is the first check phase to begin since.",
                   who_asked(page, cause));
    case FROM_FILE:
        return SAY(page, "%s, and its last job has finished.",
                   who_asked(page, cause));
    case FROM_BEFORE_EXIT:
        return "Nothing is left to keep the loop alive.";
    case FROM_EXIT:
        return "The process is ending.";
    case FROM_UNCAUGHT:
        return "Nothing dealt with a throw or a rejection.";
    case FROM_REJECTION:
        return same_text(cause->call, "rejectionHandled")
                   ? "A promise that was reported as unhandled now has a "
                     "handler."
                   : "A rejected promise still has no handler.";
    default:
        return drain_facts(page, moment);
    }
}

const char *reason_for(struct page *page, const struct moment *moment)
{
    enum source source = moment->cause->source;

    if (page->taught & 1U << source) {
        return facts(page, moment);
    }
    page->taught |= 1U << source;
    return SAY(page, "%s %s %s.", facts(page, moment), lessons[source].rule,
               cite(page, lessons[source].chapter));
}

/** Whether a callback is surely queued, and is kept waiting by `hog`. */
static bool is_starved(const struct cause *cause, const struct cause *hog)
{
    bool is_task = cause->source >= FROM_TIMEOUT && cause->source <= FROM_FILE;

    bool is_hog =
        cause->at.line == hog->at.line && cause->at.column == hog->at.column;

    return cause->is_waiting && !is_hog &&
           (is_task || cause->source == FROM_TICK ||
            cause->source == FROM_MICROTASK ||
            (cause->source <= FROM_AWAIT && cause->source >= FROM_THEN &&
             hog->source == FROM_TICK));
}

/** Names the oldest few callbacks that never got to run. */
static const char *name_starved(struct page *page, const struct vm *vm,
                                const char *heading)
{
    const struct cause *oldest[4] = {0};
    struct builder list = {.arena = &page->arena};
    size_t count = 0;

    for (const struct cause *cause = vm->causes; cause; cause = cause->older) {
        if (is_starved(cause, vm->cause)) {
            oldest[count++ % COUNT_OF(oldest)] = cause;
        }
    }
    for (size_t i = 0; i < count && i < COUNT_OF(oldest); i++) {
        build(&list, i > 0 ? ", " : heading);
        build(&list,
              name_callback(page, oldest[(count - 1 - i) % COUNT_OF(oldest)]));
    }
    if (count > COUNT_OF(oldest)) {
        build(&list, SAY(page, " and %zu more", count - COUNT_OF(oldest)));
    }
    return count > 0 ? SAY(page, "%s.", built(&list))
                     : "\nNothing else was waiting.";
}

/* A run is taken to be in a rut once it has gone round this often. */
enum {
    RUT = 1000
};

const char *tell_refusal(struct page *page, const struct run *run)
{
    const struct vm *vm = &run->vm;
    const char *limit = vm->refusal.message;

    if (!vm->is_exhausted) {
        return limit;
    }
    int64_t last_callback = vm->steps_at_callback - vm->allowance->steps;

    if (vm->callbacks < RUT || last_callback > MAX_STEPS / 100) {
        return SAY(page,
                   "gave up at %s\nIt was in %s, which nothing can "
                   "interrupt.%s%s",
                   limit, name_callback(page, vm->cause),
                   name_starved(page, vm, "\nStill waiting: "),
                   strstr(limit, "steps") == NULL
                       ? ""
                       : "\nIf this loop is only there to take time, wait on "
                         "Date.now() instead.");
    }
    if (vm->drain_length >= RUT) {
        return SAY(page,
                   "starvation: each %s queues another\nSo the drain never "
                   "ends, and the loop never gets its turn %s.%s\nGave up "
                   "after %zu in a row, at %s.",
                   vm->cause->source == FROM_TICK ? "tick" : "microtask",
                   cite(page, 5), name_starved(page, vm, "\nWhat never runs: "),
                   vm->drain_length, limit);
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
