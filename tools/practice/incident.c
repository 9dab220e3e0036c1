/*
 * The search is depth first, as chapter 13's is: play an order afresh, then
 * take the next way at its last fork that has one.
 */
#include "incident.h"

#include "report/report.h"
#include "trial.h"

#include <stdlib.h>

enum {
    MOST_ORDERS_OF_CHECK = 20000
};

const char *const incident_results[] = {"pass", "fail", "not graded"};

struct search {
    struct trial trial;
    struct path shown; /* The order to show. */
    size_t shortest;   /* The length of its story, or SIZE_MAX if it passes. */
    size_t checks;
    size_t checks_passed;
    size_t orders;
    int64_t steps_left;
    bool is_refused; /* `shown` needs something that the evaluator lacks. */
    bool is_capped;  /* Some check has orders that were not tried. */
};

static bool next_path(struct path *path)
{
    for (; path->count > 0; path->count--) {
        struct fork *last = &path->items[path->count - 1];

        if (++last->taken < last->count) {
            return true;
        }
    }
    return false;
}

static void keep_path(struct search *search)
{
    const struct path *path = &search->trial.path;

    search->shown.check = path->check;
    search->shown.count = 0;
    for (size_t i = 0; i < path->count; i++) {
        APPEND(&search->trial.puzzle.arena, &search->shown, path->items[i]);
    }
}

/** Plays one order. Returns whether the check's others are worth playing. */
static bool try_order(struct search *search)
{
    struct trial *trial = &search->trial;
    const struct account *account = &trial->account;
    struct run run;

    trial_play(trial, &run, false);

    bool is_endless = run.vm.is_exhausted;
    bool fails = account->rule == NULL || *account->rule != '\0';

    search->is_refused = run.result < 0 && !is_endless;
    search->checks = account->checks;
    search->steps_left -= STEPS_OF_ORDER - run.vm.steps_left;
    search->orders++;
    if (fails && account->story.count < trial->story_to_beat) {
        trial->story_to_beat = account->story.count;
    }
    if (search->is_refused || trial->story_to_beat < search->shortest) {
        search->shortest = trial->story_to_beat;
        keep_path(search);
    }
    run_free(&run);
    return !search->is_refused && !is_endless;
}

static void try_check(struct search *search, size_t check)
{
    struct trial *trial = &search->trial;
    size_t most = search->orders + MOST_ORDERS_OF_CHECK;

    trial->path.check = check;
    trial->path.count = 0;
    trial->story_to_beat = SIZE_MAX;
    while (try_order(search) && next_path(&trial->path)) {
        if (search->orders == most || search->steps_left < 0) {
            search->is_capped = true;
            return;
        }
    }
    search->checks_passed += trial->story_to_beat == SIZE_MAX;
}

static int line_of_last_throw(const struct run *run)
{
    const struct step *steps = run->vm.recording.steps.items;

    for (size_t i = run->vm.recording.steps.count; i > 0; i--) {
        if (steps[i - 1].kind == STEP_THROW) {
            return run->vm.recording.is_cut_short ? 0 : steps[i - 1].line;
        }
    }
    return 0;
}

/** Gives a rule and a problem to an order that the rig did not see out. */
static void account_for_end(const struct run *run, struct account *account)
{
    account->rule = "every call comes to an end";
    if (!run->vm.is_exhausted) {
        account->problem = "it ends the process";
    } else if (run->vm.drain_length > STEPS_OF_ORDER / 1000) {
        account->problem =
            "ticks or microtasks follow each other for ever, so the "
            "loop never turns";
    } else {
        account->problem = "it runs on and on";
    }
}

static void copy_output(struct incident *incident, const struct run *run,
                        const struct names *story)
{
    for (size_t i = 0; i < run->prints.count; i++) {
        const char *text = run->prints.items[i].text;
        size_t start = incident->output.length;
        size_t told = incident->story.count;

        build_utf8(&incident->output, text);
        if (told < story->count && text == story->items[told]) {
            strings_append(&incident->story, incident->output.bytes + start,
                           incident->output.length - start - 1);
        } else {
            build_utf8(&incident->printed, text);
        }
    }
}

/** The recording's writer wants a survey, so the run stands in one alone. */
static void record(struct incident *incident, struct survey *survey,
                   const char *problem)
{
    char *json = NULL;
    size_t size = 0;
    struct page page = {.file = or_exit(open_memstream(&json, &size))};

    APPEND(&survey->arena, &survey->findings, (struct finding){.output = ""});
    write_json(&page,
               &(struct selection){
                   .puzzle = survey->puzzle,
                   .survey = survey,
                   .end = 1,
                   .verdict = SAY(&page, "In this order, %s.", problem)});
    fclose(page.file);
    arena_free(&page.arena);
    text_add(&incident->recording, json);
    free(json);
}

static void show_failure(struct incident *incident, struct survey *survey,
                         struct account *account)
{
    const struct run *run = &survey->first;

    if (account->rule == NULL) {
        account_for_end(run, account);
        incident->line =
            run->vm.is_exhausted ? run->vm.refusal.at.line : run->exit_line;
    } else if (account->threw) {
        incident->line = line_of_last_throw(run);
    }
    incident->result = INCIDENT_FAIL;
    build_utf8(&incident->rule, account->rule);
    build_utf8(&incident->problem, account->problem);
    record(incident, survey, account->problem);
}

static void abstain(struct incident *incident, const char *cause, int line)
{
    incident->result = INCIDENT_NOT_GRADED;
    incident->line = line;
    text_add(&incident->summary, "not graded");
    build_utf8(&incident->problem, cause);
}

static void abstain_from(struct incident *incident, struct refusal refusal)
{
    abstain(incident, refusal.message ? refusal.message : "it is out of memory",
            refusal.at.line);
    text_add(&incident->problem, " by the evaluator that grades this. The code "
                                 "may be right: write it without that");
}

static void conclude(struct incident *incident, struct search *search)
{
    struct trial *trial = &search->trial;
    struct survey survey = {.puzzle = &trial->puzzle, .order_count = 1};

    trial->path = search->shown;
    trial_play(trial, &survey.first, true);
    build_utf8(&incident->scenario, trial->account.scenario);
    copy_output(incident, &survey.first, &trial->account.story);
    if (search->is_refused) {
        abstain_from(incident, survey.first.vm.refusal);
    } else if (search->shortest < SIZE_MAX) {
        incident->checks_passed = search->checks_passed;
        text_printf(&incident->summary, "%zu of %zu checks pass",
                    search->checks_passed, search->checks);
        show_failure(incident, &survey, &trial->account);
    } else if (search->is_capped) {
        abstain(incident,
                "it has too many orders to try them all, though none so far "
                "has failed. Make fewer calls, or set fewer timers",
                0);
    } else {
        incident->checks_passed = search->checks_passed;
        text_printf(&incident->summary, "%zu checks, in all %zu orders",
                    search->checks, search->orders);
    }
    run_free(&survey.first);
    arena_free(&survey.arena);
}

/** A syntax error is the answer's fault. What we lack is ours. */
static void reject_source(struct incident *incident, struct refusal refusal)
{
    if (ends_with(refusal.message, "not supported")) {
        abstain_from(incident, refusal);
        return;
    }
    incident->result = INCIDENT_FAIL;
    incident->line = refusal.at.line;
    text_add(&incident->summary, "it does not compile");
    text_add(&incident->rule, "the file is JavaScript, in CommonJS form");
    build_utf8(&incident->problem, refusal.message);
}

struct incident incident_grade(const char *answer, const char *checker)
{
    struct incident incident = {0};
    struct search search = {
        .shortest = SIZE_MAX, .checks = 1, .steps_left = MAX_STEPS};
    struct puzzle *puzzle = &search.trial.puzzle;

    if (!puzzle_load(puzzle, "exercise.js", answer, strlen(answer),
                     (struct setting){.is_script = true})) {
        reject_source(&incident, puzzle->refusal);
    } else if (trial_rig(&search.trial, checker)) {
        for (size_t i = 0; i < search.checks && !search.is_refused; i++) {
            try_check(&search, i);
        }
    }
    if (search.checks > 0 && search.orders > 0) {
        conclude(&incident, &search);
    } else if (puzzle->code != NULL) {
        abstain(&incident, "its checker is missing or broken", 0);
    }
    puzzle_free(puzzle);
    return incident;
}

void incident_free(struct incident *incident)
{
    struct text *texts[] = {&incident->summary,  &incident->rule,
                            &incident->scenario, &incident->problem,
                            &incident->printed,  &incident->output,
                            &incident->recording};

    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        text_free(texts[i]);
    }
    strings_free(&incident->story);
}
