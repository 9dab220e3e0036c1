#include "checker.h"
#include "explore_trial.h"

#include <string.h>

static struct explorer explorer;
static struct search search;
static struct trial trial;

/** Schedule 2 takes option 1 at choice 5; its parent, option 2 at choice 3. */
static void begin(size_t schedule)
{
    explorer_init(&explorer, (struct program){0});
    OK(explorer_plan(&explorer, (struct schedule){0}));
    OK(explorer_plan(&explorer, (struct schedule){0, 3, 2}));
    OK(explorer_plan(&explorer, (struct schedule){1, 5, 1}));
    OK(explorer_plan(&explorer, (struct schedule){0, 1, 4}));
    OK(explorer_plan(&explorer, (struct schedule){2, 6, 3}));
    search = (struct search){0};
    trial_init(&trial, &explorer, schedule, &search);
}

static void end(void)
{
    for (size_t i = 5; i < explorer.schedules.count; i++) {
        const struct schedule *planned = ring_at(&explorer.schedules, i);

        note("as %zu, but option %u at choice %zu", planned->parent,
             planned->option, planned->choice);
    }
    fingerprints_destroy(&search.seen);
    explorer_destroy(&explorer);
}

static void expect_options(size_t schedule, const char *expected)
{
    begin(schedule);
    for (int choice = 1; choice <= 6; choice++) {
        note("%u", trial_choose(&trial));
        expect_number("trial->choices", (int64_t)trial.choices, choice);
    }
    end();
    expect_output(expected);
}

static void own_departure(void)
{
    expect_options(0, "0 0 0 0 0 0");
    expect_options(3, "4 0 0 0 0 0");
}

static void inherited_departures(void)
{
    expect_options(2, "0 0 2 0 1 0");
    expect_options(4, "0 0 2 0 1 3");
}

static void note_planning(void)
{
    note(trial_is_planning(&trial) ? "planning" : "not planning");
}

static void planning_begins(void)
{
    begin(1);
    for (int choice = 1; choice <= 5; choice++) {
        trial_choose(&trial);
        note_planning();
    }
    end();
    expect_output("not planning | not planning | not planning | planning | "
                  "planning");
}

static void planning_ends(void)
{
    begin(0);
    trial_choose(&trial);
    explorer.capped = true;
    note_planning();
    explorer.capped = false;
    trial.planning = false;
    note_planning();
    end();
    expect_output("not planning | not planning");
}

static void offers(void)
{
    begin(3);
    trial_choose(&trial);
    trial_choose(&trial);
    trial_offer(&trial, 0, 100, 2);
    trial_offer(&trial, 1, 101, 2);
    trial_offer(&trial, 2, 100, 2);
    trial_offer(&trial, 3, 102, 2);
    trial_offer(&trial, 4, 101, 2);
    note_planning();
    end();
    expect_output("planning | as 3, but option 1 at choice 2 | "
                  "as 3, but option 3 at choice 2");
}

static void budgets(void)
{
    begin(0);
    trial_choose(&trial);
    trial_offer(&trial, 0, 100, 2);
    trial_offer(&trial, 1, 101, 1);
    trial_offer(&trial, 2, 101, 0);
    trial_offer(&trial, 3, 101, 2);
    end();
    expect_output(
        "as 0, but option 1 at choice 1 | as 0, but option 3 at choice 1");
}

static void old_ground(void)
{
    begin(0);
    trial_choose(&trial);
    trial_offer(&trial, 0, 100, 2);
    trial_choose(&trial);
    trial_offer(&trial, 0, 100, 2);
    trial_offer(&trial, 1, 101, 1);
    note_planning();
    end();
    expect_output("not planning | as 0, but option 1 at choice 2");
}

static void print_label(struct runtime *runtime, void *label)
{
    OK(console_log(runtime, "%s", (char *)label));
}

static void race(struct runtime *runtime, void *context)
{
    (void)context;
    OK(set_timeout(runtime, (struct task){print_label, "timeout", NULL}, 1));
    OK(set_immediate(runtime, (struct task){print_label, "immediate", NULL}));
}

static int run_race(struct runtime *runtime, void *context)
{
    return runtime_run(runtime, (struct task){race, context, NULL});
}

static void example(void)
{
    explorer_init(&explorer, (struct program){.run = run_race});
    explorer.most_schedules = 100;
    OK(explorer_run(&explorer));
    expect(!explorer.capped, "a search that ends", "one that reached its cap");
    for (size_t i = 0; i < explorer.orders.count; i++) {
        const char *first = strtok(explorer_order(&explorer, i)->output, "\n");

        note("%s, %s", first, strtok(NULL, "\n"));
    }
    explorer_destroy(&explorer);
    expect_example();
}

const struct scenario scenarios[] = {
    {own_departure, "a run takes its schedule's option, and elsewhere option 0",
     "six choices of the empty schedule, then of 'option 4 at choice 1'"},
    {inherited_departures, "a run also takes its ancestors' options",
     "'1 at choice 5', whose parent is '2 at choice 3'; then its child, '3 at "
     "6'"},
    {planning_begins, "planning begins after the run's own departure",
     "ask at each of five choices, for 'option 2 at choice 3'"},
    {planning_ends, "there is no planning at the cap, or once it is turned off",
     "ask with `capped` set, and then with `planning` cleared"},
    {offers,
     "an option other than 0 is planned if worth it, and never stops planning",
     "schedule 3 offers options 0 to 4 at choice 2; 2 and 4 are not worth it"},
    {budgets, "an option's worth depends on the budget that it would leave",
     "options 1, 2 and 3 lead to one situation, with a `budget_left` of 1, 0 "
     "and 2"},
    {old_ground, "a run plans no later choices once option 0 is not worth it",
     "option 0 leads to the same situation at choices 1 and 2"},
    {example, "the search finds every order, and ends",
     "a timeout of 1 ms against an immediate"},
    {0}};
