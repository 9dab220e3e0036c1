/*
 * Which order is likely and which are possible are separate questions. A few
 * dozen runs with Node's measured costs vote on the first. Chapter 13's
 * explorer answers the second, for bad luck; the rest comes from runs in which
 * the puzzle's own work is faster or slower than was guessed.
 */
#include "search/survey_parts.h"

#include <stdlib.h>

enum {
    MOST_EXPLORED_TIMEOUTS = 5000,
    MOST_EXPLORED_FILES = 100
};

static const struct pace typical_pace = {.is_timed = true};

/**
 * Whether the loop only ever held timeouts of one delay. Those share a list, so
 * no stall can change their order, and there is nothing to search for.
 */
static bool is_certain(const struct run *run)
{
    uint32_t delay = 0;

    for (const struct cause *cause = run->vm.causes; cause;
         cause = cause->older) {
        if (cause->source == FROM_TIMEOUT &&
            same_text(cause->call, "setTimeout") &&
            (delay == 0 || cause->delay == delay)) {
            delay = cause->delay;
        } else if (cause->source >= FROM_TIMEOUT &&
                   cause->source != FROM_EXIT) {
            return false;
        }
    }
    return !run->vm.has_read_clock && !run->has_used_ref &&
           !run->puzzle->setting.in_browser;
}

/** In a close vote, the order in which nothing is late keeps the lead. */
static void hold_vote(struct survey *survey)
{
    unsigned runs = affordable_runs(survey);
    size_t best = 0;

    survey->timed_runs =
        runs == 0 || survey->explorer.stall_budget == 0 ? 1 : runs;
    for (unsigned seed = 0; seed < survey->timed_runs; seed++) {
        struct finding *finding =
            try_pace(survey, (struct pace){.is_timed = true, .seed = seed});

        survey->typical = seed == 0 ? finding->serial : survey->typical;
        finding->votes++;
    }
    struct finding *findings = survey->findings.items;
    struct finding plain = findings[0];

    for (size_t i = 1; i < survey->findings.count; i++) {
        best = findings[i].votes > findings[best].votes ? i : best;
    }
    if (findings[best].votes > plain.votes + survey->timed_runs / 8) {
        findings[0] = findings[best];
        findings[best] = plain;
    }
}

/** A run that fails has no vote, but Node's usual costs may reorder it too. */
static void retime_failure(struct survey *survey)
{
    if (affordable_runs(survey) > 0 &&
        shape_of(run_at(survey, &survey->other, typical_pace, false)) !=
            shape_of(&survey->first)) {
        run_at(survey, &survey->first, typical_pace, true);
    }
}

static int run_schedule(struct runtime *runtime, void *context);

bool survey_likeliest(struct survey *survey, struct puzzle *puzzle, long stall)
{
    const struct run *first = &survey->first;

    *survey = (struct survey){.puzzle = puzzle};
    explorer_init(&survey->explorer,
                  (struct program){run_schedule, NULL, survey});
    if (stall >= 0) {
        survey->explorer.stall_budget = (unsigned)stall;
    }
    if (run_at(survey, &survey->first, (struct pace){0}, true)->result < 0) {
        retime_failure(survey);
    } else if (first->vm.dice_line > 0) {
        choose_dice(survey);
    }
    consider(survey, first);
    if (first->result < 0) {
        return false;
    }
    if (!is_certain(first)) {
        survey->is_sampled =
            puzzle->setting.in_browser || first->threads.has_long_job ||
            first->vm.costs.done[RUN_HOT_IMMEDIATE] > 0 ||
            count_of(first, FROM_FILE) > MOST_EXPLORED_FILES ||
            count_of(first, FROM_TIMEOUT) > MOST_EXPLORED_TIMEOUTS;
        hold_vote(survey);
    }
    if (first->vm.dice_line > 0) {
        throw_other_dice(survey);
    }
    if (first->vm.has_read_clock) {
        begin_at_other_times(survey);
    }
    return true;
}

/** The explorer lists an order once its run is over, so we look afterwards. */
static void adopt_new_order(struct survey *survey)
{
    size_t count = survey->explorer.orders.count;

    if (count <= survey->adopted) {
        return;
    }
    struct finding finding = finding_of(&survey->other);
    struct finding *known = find_like(survey, &finding);

    if (known == NULL || known->hash != finding.hash) {
        finding.output = explorer_order(&survey->explorer, count - 1)->output;
        finding.is_retimed = known != NULL;
        known = add_finding(survey, finding);
    }
    known->schedule = count - 1;
    survey->adopted = count;
}

static int run_schedule(struct runtime *runtime, void *context)
{
    struct survey *survey = context;
    struct run *run = &survey->other;
    int64_t steps = survey->is_replaying ? MAX_STEPS : survey->steps_left;

    adopt_new_order(survey);
    run_free(run);
    run_prepare(run, survey->puzzle, (struct pace){.dice = survey->dice},
                steps);
    run->vm.recording.is_on = survey->is_replaying;
    run_on(run, runtime);
    survey->steps_left -= cost_of(run, steps);
    return run->result;
}

static void explore(struct survey *survey)
{
    survey->steps_left = MAX_STEPS;

    int error = explorer_run(&survey->explorer);

    adopt_new_order(survey);
    if (error < 0 && !survey->has_failed) {
        survey->has_failed = true;
        survey->failure = survey->other; /* It is only read from now on. */
        survey->failure.result = error;
        survey->other = (struct run){0};
    }
}

/** Notes an order that needs a cost to be far from what is usual. */
static void try_extreme(struct survey *survey, struct bill bill, double factor)
{
    struct pace pace = {
        .is_timed = true, .varied = bill.expense, .factor = factor};
    const struct run *run = run_at(survey, &survey->other, pace, false);
    struct finding finding = finding_of(run);

    if (run->result >= 0 && find_like(survey, &finding) == NULL) {
        survey->far_fetched = finding;
        survey->far_fetched.bill = bill;
        survey->far_fetched.output =
            arena_printf(&survey->arena, "%s", text_string(&run->output));
    }
}

/** Runs it with some work faster and slower. `line` is 0 for all its kind. */
static void vary(struct survey *survey, struct bill bill, int line)
{
    /* The extremes come last. Only the puzzle's own code is such a guess. */
    double factors[] = {0.5, 2, 3, 0.2, bill.expense == COMPUTING ? 10 : 5};
    size_t first = affordable_runs(survey) > 0 ? 0 : COUNT_OF(factors) - 2;

    for (size_t i = first; i < COUNT_OF(factors); i++) {
        size_t known = survey->findings.count;
        struct finding *finding =
            try_pace(survey, (struct pace){.is_timed = true,
                                           .varied = bill.expense,
                                           .line = line,
                                           .factor = factors[i]});

        if (finding->serial >= known) {
            finding->bill = bill;
        }
        if (finding->serial != survey->typical && !survey->has_failed &&
            survey->decider.ms == 0) {
            survey->decider = bill;
        }
    }
}

/** Tries each line alone, then all together under the costliest one's name. */
static void vary_expense(struct survey *survey, enum expense expense)
{
    const struct costs *costs = &survey->first.vm.costs;
    struct bill total = {.expense = expense};
    double most = 0;

    for (size_t i = 0; i < costs->bill_count; i++) {
        struct bill bill = costs->bills[i];

        if (bill.expense == expense) {
            total.line = bill.ms > most ? bill.line : total.line;
            most = bill.ms > most ? bill.ms : most;
            total.ms += bill.ms;
        }
    }
    for (size_t i = 0; i < costs->bill_count && most < total.ms; i++) {
        if (costs->bills[i].expense == expense && affordable_runs(survey) > 1) {
            vary(survey, costs->bills[i], costs->bills[i].line);
        }
    }
    if (total.ms > 0) {
        vary(survey, total, 0);
        try_extreme(survey, total, expense == HASHING ? 0.02 : 0);
    }
}

/** Tries a run with one cost alone, or with all but that one. */
static bool gives_likeliest(struct survey *survey, enum expense expense,
                            bool is_alone)
{
    struct pace pace = {.is_timed = !is_alone,
                        .is_aligned = true,
                        .varied = expense,
                        .factor = is_alone};
    struct finding finding =
        finding_of(run_at(survey, &survey->other, pace, false));

    return find_like(survey, &finding) == survey->findings.items;
}

/** Returns a cost that is enough, or else needed, for the likeliest order. */
static enum expense find_reason(struct survey *survey)
{
    return gives_likeliest(survey, FIRST_PRINT, true)     ? FIRST_PRINT
           : !gives_likeliest(survey, OVERHEAD, false)    ? OVERHEAD
           : !gives_likeliest(survey, FIRST_PRINT, false) ? FIRST_PRINT
           : !gives_likeliest(survey, FILE_JOBS, false)   ? FILE_JOBS
                                                          : OVERHEAD;
}

static int compare_findings(const void *first, const void *second)
{
    const struct finding *a = first;
    const struct finding *b = second;

    return a->is_retimed != b->is_retimed ? a->is_retimed - b->is_retimed
           : a->votes != b->votes         ? (int)b->votes - (int)a->votes
                                          : (int)a->serial - (int)b->serial;
}

void survey_rest(struct survey *survey)
{
    const struct run *first = &survey->first;

    if (survey->timed_runs > 0) {
        if (first->prints.count > 0 && !survey->puzzle->setting.in_browser) {
            try_extreme(survey,
                        (struct bill){FIRST_PRINT, first->prints.items[0].line,
                                      FIRST_PRINT_MS},
                        5);
        }
        for (enum expense expense = LOADING; expense <= HASHING; expense++) {
            vary_expense(survey, expense);
        }
        if (!survey->is_sampled) {
            explore(survey);
        }
    }
    if (survey->findings.items[0].serial != 0) {
        survey->reason = find_reason(survey);
    }
    qsort(survey->findings.items + 1, survey->findings.count - 1,
          sizeof *survey->findings.items, compare_findings);
}

struct run *survey_replay(struct survey *survey, size_t index)
{
    const struct finding *finding = &survey->findings.items[index];

    if (finding->serial == 0) {
        return &survey->first;
    }
    if (!is_scheduled(survey, finding)) {
        return run_at(survey, &survey->other, finding->pace, true);
    }
    survey->is_replaying = true;
    run_free(&survey->other);
    explorer_replay(&survey->explorer,
                    explorer_order(&survey->explorer, finding->schedule),
                    (struct tracer){record_trace, &survey->other.vm});
    return &survey->other;
}

void survey_free(struct survey *survey)
{
    explorer_destroy(&survey->explorer);
    run_free(&survey->first);
    run_free(&survey->other);
    run_free(&survey->failure);
    arena_free(&survey->arena);
}
