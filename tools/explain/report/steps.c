/* One sentence for each step of a recording. */
#include "report/report.h"

#include <inttypes.h>

const char *const step_names[] = {"add",   "await", "run",    "remove", "print",
                                  "throw", "wait",  "chance", "stop",   "end"};

static const char *why_next(struct page *page, const struct run *run,
                            const struct step *step)
{
    static const char *const reasons[SOURCES] = {
        [FROM_SCRIPT] = "no callback can run until it has",
        [FROM_MODULE] = "a module begins as a microtask",
        [FROM_TICK] = "it is the oldest tick, and a drain runs ticks first",
        [FROM_IMMEDIATE] =
            "it is the oldest immediate, and this is the check phase",
        [FROM_FILE] = "poll has heard that its last job is done",
        [FROM_HASH] = "poll has heard that its job is done",
        [FROM_FRAME] = "the page is about to be painted",
        [FROM_BEFORE_EXIT] = "nothing is left to keep the loop alive",
        [FROM_EXIT] = "the process is ending",
        [FROM_UNCAUGHT] = "nothing caught an error",
        [FROM_REJECTION] = "rejections are judged once a drain is over"};
    const struct cause *item = step->item;

    if (reasons[item->source] != NULL) {
        return reasons[item->source];
    }
    if (is_drained(item->source)) {
        return SAY(page, "it is the oldest microtask, in round %u",
                   step->moment.round);
    }
    return run->puzzle->setting.in_browser
               ? "it is the oldest task, and no microtask is left"
               : SAY(page, "it is first in the %" PRIu32 " ms list, and is due",
                     item->delay);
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
    return SAY(page, "%s %s: %s.", capital(page, name_callback(page, item)),
               item->fate == SKIPPED
                   ? "has no function for this outcome, and passes it on"
               : item->source == FROM_AWAIT ? "resumes"
                                            : "runs",
               why);
}

static const char *tell_joining(struct page *page, const struct step *step)
{
    const struct cause *item = step->item;
    const char *name = capital(page, name_callback(page, item));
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

const char *tell_step(struct page *page, const struct run *run,
                      const struct step *step)
{
    switch (step->kind) {
    case STEP_RUN:
        return tell_run(page, run, step);
    case STEP_REMOVE:
        return SAY(page, "Line %d takes %s off its queue.", step->line,
                   name_callback(page, step->item));
    case STEP_PRINT:
        return step->text != NULL
                   ? step->text
                   : SAY(page, "Line %d prints, in %s.", step->line,
                         name_callback(page, step->moment.cause));
    case STEP_THROW:
        return SAY(page, "Line %d throws%s%.200s.", step->line,
                   step->text != NULL ? ": " : "",
                   step->text != NULL ? step->text : "");
    case STEP_WAIT:
        return step->ms < 0
                   ? "Nothing can run, so the loop waits for the pool."
                   : SAY(page,
                         "Nothing can run, so the loop waits up to %" PRId64
                         " ms, for the next deadline.",
                         step->ms);
    case STEP_CHANCE:
        return SAY(page, "%s.", capital(page, step->text));
    case STEP_STOP:
        return tell_stop(page, run);
    case STEP_END:
        return run->puzzle->driver != NULL
                   ? "The checker has seen enough."
                   : "Nothing is left to keep the loop alive, so it ends.";
    default:
        return tell_joining(page, step);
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
