/* Why a callback ran when it did, in words. */
#include "report/report.h"

#include <inttypes.h>

/* What the book says about one source of callbacks. */
struct lesson {
    const char *noun;
    int chapter;
    const char *rule;
};

/* The bits of `taught` that follow those for the sources. */
enum {
    RULE_OF_LISTS = SOURCES,
    RULE_OF_ADOPTION /* Then one for each of enum surroundings. */
};

enum {
    MOST_SILENT = 6
};

static const struct lesson lessons[SOURCES] = {
    [FROM_SCRIPT] = {"script", 4,
                     "No callback can run until the whole script has"},
    [FROM_MODULE] = {"module's top level", 12,
                     "A module's top level is itself a microtask, so here, "
                     "unlike in a script, "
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
    [FROM_PROMISE_JOB] = {"promise job", 9, NULL},
    [FROM_OBSERVER] = {"observer", 14,
                       "The first change queues one microtask, and later ones "
                       "only add records to it"},
    [FROM_HASH] = {"hash", 8,
                   "The pool has four threads, so a fifth job, even a file's, "
                   "waits until one is free"},
    [FROM_MESSAGE] = {"message", 14,
                      "A message is a task, like a timeout, but in a queue of "
                      "its own and never clamped"},
    [FROM_FRAME] = {"frame", 14,
                    "A page is painted about every 16 ms, between two tasks, "
                    "and these callbacks run just before"},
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

/** Returns a rule and its chapter, unless the page has already given it. */
static const char *teach(struct page *page, unsigned bit, const char *rule,
                         int chapter)
{
    if (page->taught & 1U << bit) {
        return "";
    }
    page->taught |= 1U << bit;
    return SAY(page, " %s %s.", rule, cite(page, chapter));
}

const char *noun_of(const struct cause *cause)
{
    return lessons[cause->source].noun;
}

const char *name_callback(struct page *page, const struct cause *cause)
{
    const char *noun = lessons[cause->source].noun;

    return cause->source <= FROM_MODULE ? SAY(page, "the %s", noun)
           : cause->at.line == 0
               ? SAY(page, "the checker's %s", noun)
               : SAY(page, "the %s from line %d", noun, cause->at.line);
}

static const char *who_asked(struct page *page, const struct cause *cause)
{
    return SAY(page, "T%s called %s", name_callback(page, cause->parent) + 1,
               cause->call);
}

/** Quotes the delay as it was given, and then as it was taken. */
static const char *tell_delay(struct page *page, const struct cause *cause)
{
    const char *taken = SAY(page, "%" PRIu32, cause->delay);

    if (cause->detail == NULL) {
        return SAY(page, "no delay, which counts as %s ms", taken);
    }
    return same_text(cause->detail, taken)
               ? SAY(page, "a delay of %s ms", taken)
               : SAY(page, "a delay of %.40s, which counts as %s ms",
                     cause->detail, taken);
}

static const char *timeout_facts(struct page *page, const struct moment *moment)
{
    const struct cause *cause = moment->cause;
    uint64_t due = cause->ms + cause->delay;
    const char *lateness =
        moment->ms > due
            ? SAY(page, ", but the loop did not look until %" PRIu64 " ms",
                  moment->ms)
            : "";

    return SAY(page, "%s, with %s. It fell due at %" PRIu64 " ms%s.",
               who_asked(page, cause), tell_delay(page, cause), due, lateness);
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
                           : SAY(page, "The %s runs", noun_of(cause));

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
    case FROM_HASH:
        return SAY(page, "%s, and a pool thread finished it at %" PRIu64 " ms.",
                   who_asked(page, cause), moment->ms);
    case FROM_MESSAGE:
    case FROM_FRAME:
        return SAY(page, "%s, and its turn comes at %" PRIu64 " ms.",
                   who_asked(page, cause), moment->ms);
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

const char *describe_job(struct page *page, const struct cause *job)
{
    if (same_text(job->call, JOB_ADOPT)) {
        return SAY(
            page,
            "calls then on the promise that line %d returned or resolved with",
            job->at.line);
    }
    if (same_text(job->call, JOB_PASS_ON)) {
        return SAY(page, "passes on the result of line %d's promise",
                   job->at.line);
    }
    return same_text(job->call, JOB_RESTORE)
               ? "restores the outcome from before a finally"
               : SAY(page, "tells Promise.%.*s that an input has settled",
                     (int)strlen(job->call) - 2, job->call + 1);
}

static const char *tell_silent(struct page *page, const struct step *step)
{
    const struct cause *item = step->item;

    return SAY(
        page, "Round %u %s.", step->moment.round,
        item->source == FROM_PROMISE_JOB ? describe_job(page, item)
        : item->is_own                   ? "is a step inside a built-in"
        : item->fate == SKIPPED
            ? SAY(page, "passes the outcome by %s", name_callback(page, item))
            : SAY(page, "runs %s", name_callback(page, item)));
}

static bool is_microtask(const struct cause *cause)
{
    return cause != NULL && is_drained(cause->source) &&
           cause->source != FROM_TICK;
}

/** Whether the callback that a step runs prints before the next one begins. */
static bool does_print(const struct step *step, const struct step *end)
{
    do {
        step++;
    } while (step < end && step->kind != STEP_RUN && step->kind != STEP_PRINT);
    return step->kind == STEP_PRINT;
}

/** Returns the run of the silent microtask that queued this one, or NULL. */
static const struct step *silent_link(const struct run *run,
                                      const struct step *step)
{
    const struct step *add = find_step(run, step, STEP_ADD, step->item);
    const struct step *link = add != NULL && is_microtask(add->running)
                                  ? find_step(run, add, STEP_RUN, add->running)
                                  : NULL;

    return link != NULL && !does_print(link, step) ? link : NULL;
}

/**
 * Accounts for the chain of silent microtasks that led to a print, but only if
 * it decided the order: if another microtask got in and printed meanwhile.
 */
static const char *tell_silence(struct page *page, const struct run *run,
                                const struct print *print)
{
    const struct step *own =
        print->step >= 0 && is_microtask(print->moment.cause)
            ? find_step(run, &run->vm.recording.steps.items[print->step],
                        STEP_RUN, print->moment.cause)
            : NULL;
    const struct step *earliest = own;
    const char *told = "";
    size_t count = 0;
    bool has_job = false;

    for (const struct step *link = own;
         link != NULL && (link = silent_link(run, link)) != NULL;) {
        has_job |= link->item->source == FROM_PROMISE_JOB &&
                   same_text(link->item->call, JOB_PASS_ON);
        told = ++count <= MOST_SILENT
                   ? SAY(page, " %s%s", tell_silent(page, link), told)
                   : told;
        earliest = link;
    }
    if (count == 0 || print == run->prints.items ||
        print[-1].step < earliest - run->vm.recording.steps.items) {
        return "";
    }
    return SAY(page,
               "\nIt was overtaken because, on the way, %zu microtask%s "
               "printed nothing.%s%s%s",
               count, count == 1 ? "" : "s", count > MOST_SILENT ? " ..." : "",
               told,
               has_job ? teach(page, RULE_OF_ADOPTION,
                               "So a returned promise costs two more "
                               "microtasks than a plain value",
                               9)
                       : "");
}

static const char *tell_surroundings(struct page *page,
                                     const struct print *print)
{
    static const struct lesson rules[] = {
        [IN_EXECUTOR] = {"a promise's executor", 9,
                         "new Promise calls it at once"},
        [IN_ASYNC_START] = {"an async function", 10,
                            "it runs at once, as far as its first await"},
        [IN_EMIT] = {"a listener", 4,
                     "emit calls it at once, and queues nothing"}};
    const struct lesson *rule = &rules[print->within];

    return print->within == IN_PLAIN_CODE
               ? ""
               : teach(page, RULE_OF_ADOPTION + print->within,
                       SAY(page, "Line %d is in %s: %s", print->line,
                           rule->noun, rule->rule),
                       rule->chapter);
}

/** Whether a timeout ran ahead of the next to print, which was due sooner. */
static bool jumps_queue(const struct run *run, const struct print *last)
{
    const struct cause *own = last->moment.cause;
    const struct cause *next = last + 1 < run->prints.items + run->prints.count
                                   ? last[1].moment.cause
                                   : own;

    return own->source == FROM_TIMEOUT && next->source == FROM_TIMEOUT &&
           next->ms + next->delay < own->ms + own->delay;
}

/** Says why a timeout beat an answer that may well have been ready. */
static const char *tell_unheard(struct page *page, const struct run *run,
                                const struct print *print)
{
    const struct cause *task = print->moment.task;
    bool is_timer =
        task->source == FROM_TIMEOUT || task->source == FROM_INTERVAL;

    if (!is_timer || print->step < 0 ||
        (print > run->prints.items && print[-1].moment.task == task)) {
        return "";
    }
    const struct step *step = find_step(
        run, &run->vm.recording.steps.items[print->step], STEP_RUN, task);
    const struct cause *request = step != NULL ? find_unheard(run, step) : NULL;

    if (request == NULL) {
        return "";
    }
    return SAY(page,
               "\nThe thread was busy until %" PRIu64
               " ms, and then timers ran before poll. "
               "Only poll hears from the pool, so %s won even if %s had long "
               "been done %s.",
               step->moment.ms, name_callback(page, task),
               name_callback(page, request), cite(page, 8));
}

static struct lesson lesson_for(const struct run *run, enum source source)
{
    struct lesson lesson = lessons[source];

    if (run->puzzle->setting.in_browser && source == FROM_MICROTASK) {
        lesson.rule = "A checkpoint follows the script and every callback, and "
                      "runs microtasks until none is left";
    } else if (run->puzzle->setting.in_browser && source >= FROM_TIMEOUT &&
               source <= FROM_INTERVAL) {
        lesson.rule = "A due timeout queues a task, and each turn runs one. "
                      "Nested over five deep, it waits at least 4 ms";
    } else if (run->puzzle->setting.in_browser && source == FROM_REJECTION) {
        lesson.rule =
            "A page reports it from a task of its own, and carries on";
    }
    lesson.chapter = lesson.rule != lessons[source].rule ? 14 : lesson.chapter;
    return lesson;
}

const char *brief_reason_for(struct page *page, const struct run *run,
                             const struct print *first,
                             const struct print *last)
{
    enum source source = first->moment.cause->source;
    struct lesson lesson = lesson_for(run, source);
    struct text reason = arena_text(&page->arena);
    bool is_after_module = first->moment.task->source == FROM_MODULE;

    text_add(&reason, facts(page, &first->moment));
    if (is_after_module) {
        text_add(&reason, teach(page, FROM_MODULE, lessons[FROM_MODULE].rule,
                                lessons[FROM_MODULE].chapter));
    }
    /* Their rules put ticks first, which is just what does not hold here. */
    if (!is_after_module || (source != FROM_TICK && source != FROM_MICROTASK)) {
        text_add(&reason, teach(page, source, lesson.rule, lesson.chapter));
    }
    if (jumps_queue(run, last)) {
        text_add(&reason, teach(page, RULE_OF_LISTS,
                                "Late timeouts run list by list, one list for "
                                "each delay, and not by deadline",
                                11));
    }
    for (const struct print *print = first; print <= last; print++) {
        text_add(&reason, tell_surroundings(page, print));
    }
    text_add(&reason, tell_unheard(page, run, first));
    return text_string(&reason);
}

const char *reason_for(struct page *page, const struct run *run,
                       const struct print *first, const struct print *last)
{
    const char *brief = brief_reason_for(page, run, first, last);

    return SAY(page, "%s%s", brief, tell_silence(page, run, first));
}
