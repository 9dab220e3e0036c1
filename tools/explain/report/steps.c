/* One sentence for each step of a recording. */
#include "report/report.h"

#include <inttypes.h>

const char *const step_names[] = {"add",   "await", "run",    "remove", "print",
                                  "throw", "wait",  "chance", "stop",   "end"};

enum {
    LONGEST_MARK = 24
};

/** Returns the start of a print's first line. */
static const char *quote_print(struct page *page, const struct print *print)
{
    const char *line =
        arena_copy(&page->arena, print->text, strcspn(print->text, "\n"));
    const char *end = skip_units(line, LONGEST_MARK);

    return SAY(page, "%.*s%s", (int)(end - line), line,
               *end != '\0' ? "…" : "");
}

const char *mark_of(struct page *page, const struct run *run,
                    const struct cause *item)
{
    const struct causes *items = &run->vm.recording.items;
    size_t twins = 0;

    for (size_t i = 0; i < items->count; i++) {
        twins += items->items[i]->source == item->source &&
                 items->items[i]->at.line == item->at.line &&
                 items->items[i]->at.column == item->at.column;
    }
    for (size_t i = 0;
         twins > 1 && i < run->prints.count && run->prints.items[i].step >= 0;
         i++) {
        if (run->prints.items[i].moment.cause == item) {
            return quote_print(page, &run->prints.items[i]);
        }
    }
    return NULL;
}

/** Returns a callback's name, to begin a sentence. */
static const char *subject_of(struct page *page, const struct run *run,
                              const struct cause *item)
{
    const char *name = capital(page, name_callback(page, item));
    const char *mark = mark_of(page, run, item);

    return mark != NULL ? SAY(page, "%s (“%s”)", name, mark) : name;
}

const struct step *find_step(const struct run *run, const struct step *from,
                             enum step_kind kind, const struct cause *item)
{
    const struct step *steps = run->vm.recording.steps.items;

    for (size_t i = (size_t)(from - steps) + 1; i > 0; i--) {
        enum step_kind found = steps[i - 1].kind;

        if (steps[i - 1].item == item &&
            (found == STEP_AWAIT ? STEP_ADD : found) == kind) {
            return &steps[i - 1];
        }
    }
    return NULL;
}

/** Poll comes first in a turn, so it has not looked since that turn's jobs. */
const struct cause *find_unheard(const struct run *run, const struct step *step)
{
    const struct step *steps = run->vm.recording.steps.items;

    for (size_t i = (size_t)(step - steps);
         i > 0 && steps[i - 1].moment.turn == step->moment.turn; i--) {
        const struct step *add = &steps[i - 1];

        if (add->kind == STEP_ADD && same_text(add->queue, QUEUE_POOL) &&
            add->moment.ms + 1 < step->moment.ms) {
            return add->item;
        }
    }
    return NULL;
}

static bool is_in_check(const struct step *step)
{
    return same_text(step->moment.phase, "check");
}

static const char *why_timeout(struct page *page, const struct run *run,
                               const struct step *step, const struct step *add)
{
    const struct cause *unheard = find_unheard(run, step);

    return SAY(page,
               "it is first in the %" PRIu32
               " ms list, and fell due at %" PRId64 " ms%s",
               step->item->delay, add->ms,
               unheard == NULL
                   ? ""
                   : SAY(page,
                         "; timers come before the poll that could report %s",
                         name_callback(page, unheard)));
}

static const char *why_drained(struct page *page, const struct step *step,
                               const char *asker)
{
    const struct cause *task = step->moment.task;

    if (step->item->source != FROM_TICK) {
        return SAY(page,
                   "%s queued it, and it is the oldest microtask, in round %u",
                   asker, step->moment.round);
    }
    return SAY(page, "%s queued it, and %s", asker,
               task->source == FROM_MODULE
                   ? "a module is itself a microtask, so ticks waited until "
                     "none was left"
                   : SAY(page, "it is the oldest tick in the drain after %s",
                         name_callback(page, task)));
}

static const char *why_next(struct page *page, const struct run *run,
                            const struct step *step)
{
    static const char *const reasons[SOURCES] = {
        [FROM_SCRIPT] = "every callback must wait until it has finished",
        [FROM_MODULE] = "a module begins as a microtask",
        [FROM_FILE] = "poll has heard that its last job is done",
        [FROM_HASH] = "poll has heard that its job is done",
        [FROM_FRAME] = "the page is about to be painted",
        [FROM_BEFORE_EXIT] = "nothing is left to keep the loop alive",
        [FROM_EXIT] = "the process is ending",
        [FROM_UNCAUGHT] = "nothing caught an error",
        [FROM_REJECTION] = "rejections are judged once a drain is over"};
    const struct cause *item = step->item;
    const struct step *add = find_step(run, step, STEP_ADD, item);

    if (reasons[item->source] != NULL || add == NULL) {
        return reasons[item->source] ? reasons[item->source]
                                     : "it is next in its queue";
    }
    const char *asker =
        add->running != NULL ? name_callback(page, add->running) : "the loop";

    if (is_drained(item->source)) {
        return why_drained(page, step, asker);
    }
    if (item->source == FROM_IMMEDIATE) {
        return is_in_check(add)
                   ? SAY(page,
                         "%s queued it during the check phase of turn %" PRIu64
                         ", so it had to wait for this one",
                         asker, add->moment.turn)
                   : SAY(page,
                         "%s queued it before this check phase began, and no "
                         "older immediate is left",
                         asker);
    }
    if (!run->puzzle->setting.in_browser) {
        return why_timeout(page, run, step, add);
    }
    return item->source == FROM_MESSAGE &&
                   find_step(run, step - 1, STEP_RUN, item) != NULL
               ? "the same task has another listener, and a checkpoint came "
                 "between"
               : SAY(page,
                     "it is the oldest task, queued at %" PRIu64
                     " ms, and no microtask is left",
                     add->moment.ms);
}

static const char *tell_run(struct page *page, const struct run *run,
                            const struct step *step)
{
    const struct cause *item = step->item;
    const char *why = why_next(page, run, step);

    if (item->source == FROM_PROMISE_JOB) {
        return SAY(page, "A promise job %s: %s.", describe_job(page, item),
                   why);
    }
    return SAY(page, "%s %s: %s.", subject_of(page, run, item),
               item->fate == SKIPPED
                   ? "has no function for this outcome, and passes it on"
               : item->source == FROM_AWAIT ? "resumes"
                                            : "runs",
               why);
}

static const char *tell_joining(struct page *page, const struct run *run,
                                const struct step *step)
{
    const struct cause *item = step->item;
    const char *name = subject_of(page, run, item);
    bool is_pending = same_text(step->queue, QUEUE_PROMISES);

    if (step->kind == STEP_AWAIT) {
        return SAY(page,
                   "The function stops at its await and returns, and the rest "
                   "of it %s.",
                   is_pending ? "waits for the promise"
                              : "is queued, as what it awaits is ready");
    }
    if (is_pending) {
        return SAY(page, "%s waits, as its promise is still pending.", name);
    }
    if (same_text(step->queue, QUEUE_TIMEOUTS)) {
        return SAY(page,
                   "%s starts to wait %" PRIu32 " ms, and is due at %" PRId64
                   " ms.",
                   name, item->delay, step->ms);
    }
    if (same_text(step->queue, QUEUE_POOL)) {
        return SAY(page, "%s gives the thread pool its %s job.", name,
                   step->text);
    }
    if (item->source == FROM_IMMEDIATE && is_in_check(step)) {
        return SAY(page,
                   "%s joins the back of the immediates, too late for this "
                   "check phase, which runs only those that were waiting when "
                   "it began: it waits for turn %" PRIu64 ".",
                   name, step->moment.turn + 1);
    }
    return SAY(page, "%s joins the back of the %s%s.", name, step->queue,
               item->source == FROM_THEN || item->source == FROM_AWAIT
                   ? ", as its promise has settled"
                   : "");
}

static const char *tell_stop(struct page *page, const struct run *run)
{
    if (run->result < 0) {
        return "The tool can go no further.";
    }
    return SAY(
        page, "%s ends the process with code %d, and nothing queued runs.",
        run->crash != NULL ? "An uncaught error" : "process.exit", run->result);
}

static const char *tell_print(struct page *page, const struct run *run,
                              const struct step *step)
{
    const struct print *print = run->prints.items;

    while (print->step != step - run->vm.recording.steps.items) {
        print++;
    }
    return SAY(page, "Line %d prints “%s”, in %s.", step->line,
               quote_print(page, print),
               name_callback(page, step->moment.cause));
}

/** A list keeps its expiry when its first timeout is cleared or refreshed. */
static const char *tell_wait(struct page *page, const struct step *step)
{
    if (step->ms < 0) {
        return "Nothing can run, so the loop waits for the pool.";
    }
    return SAY(
        page, "Nothing can run, so the loop waits up to %" PRId64 " ms, %s.",
        step->ms,
        step->expiry > 0
            ? SAY(page, "until the first timer list expires, at %" PRIu64 " ms",
                  step->expiry)
            : "for the next deadline");
}

const char *tell_step(struct page *page, const struct run *run,
                      const struct step *step)
{
    if (step->why != NULL) {
        return step->why;
    }
    switch (step->kind) {
    case STEP_RUN:
        return tell_run(page, run, step);
    case STEP_REMOVE:
        return SAY(page, "Line %d takes %s off its queue.", step->line,
                   name_callback(page, step->item));
    case STEP_PRINT:
        return step->text != NULL ? step->text : tell_print(page, run, step);
    case STEP_THROW:
        return SAY(page, "Line %d throws%s%.200s.", step->line,
                   step->text != NULL ? ": " : "",
                   step->text != NULL ? step->text : "");
    case STEP_WAIT:
        return tell_wait(page, step);
    case STEP_CHANCE:
        return SAY(page, "%s.", capital(page, step->text));
    case STEP_STOP:
        return tell_stop(page, run);
    case STEP_END:
        return run->puzzle->driver != NULL
                   ? "The checker has seen enough."
                   : "Nothing is left to keep the loop alive, so it ends.";
    default:
        return tell_joining(page, run, step);
    }
}

/** Returns the step that runs the first callback to differ. */
static size_t find_parting(const struct run *run, const char *other)
{
    const struct step *steps = run->vm.recording.steps.items;

    for (size_t i = 0; i < run->prints.count; i++) {
        const struct print *print = &run->prints.items[i];
        long step = print->step;

        if (!print->is_error && step >= 0 && !starts_with(other, print->text)) {
            while (step > 1 && (steps[step].kind != STEP_RUN ||
                                steps[step].item != print->moment.task)) {
                step--;
            }
            return (size_t)step;
        }
        other += print->is_error || step < 0 ? 0 : strlen(print->text);
    }
    return run->vm.recording.steps.count - 1;
}

struct run *replay_for_player(struct page *page, struct survey *survey,
                              size_t index)
{
    struct run *run = survey_replay(survey, index);
    struct recording *recording = &run->vm.recording;

    if (survey->order_count == 1 || recording->has_parting) {
        return run;
    }
    size_t place = find_parting(run, survey->findings.items[index == 0].output);
    struct step step = {.kind = STEP_CHANCE,
                        .moment = recording->steps.items[place].moment,
                        .text = arena_printf(
                            &recording->arena,
                            "here it parts from order %d: this way is taken %s",
                            index == 0 ? 2 : 1,
                            tell_condition(page, survey, index, " and "))};

    APPEND(&recording->arena, &recording->steps, step);
    memmove(recording->steps.items + place + 1, recording->steps.items + place,
            (recording->steps.count - place - 1) * sizeof step);
    recording->steps.items[place] = step;
    recording->has_parting = true;
    for (size_t i = 0; i < run->prints.count; i++) {
        run->prints.items[i].step += run->prints.items[i].step >= (long)place;
    }
    return run;
}
