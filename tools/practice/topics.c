/* To change a number here is to change every puzzle of its topic. */
#include "topics.h"

#include "fingerprints.h"
#include "plan.h"

#include <string.h>

/** A list of odds, with its end. */
#define ODDS(...) ((const struct odds[]){__VA_ARGS__, {0}})

enum {
    FEWEST_LINES = 8,
    MOST_LINES = 25,
    WIDEST_LINE = 72,
    A_PROMISE = A_MICROTASK | AN_AWAIT,
    A_DRAIN = A_TICK | A_PROMISE,
    A_TASK = A_TIMEOUT | AN_IMMEDIATE
};

struct level {
    struct aim aim;
    enum action needs; /* Some step does this, unless it is the first action. */
};

struct topic {
    const char *name;
    const char *about;
    struct recipe recipe;
    struct level levels[LEVELS];
};

static const struct odds handler[] = {{THEN, 1}, {0}};
static const struct odds resolved[] = {{RESOLVED, 1}, {0}};
static const struct odds short_chain[] = {{RESOLVED, 3}, {THEN, 1}, {0}};

static const struct topic topics[TOPICS] = {
    {"ticks",
     "ticks against microtasks",
     {.statements = ODDS({NEXT_TICK, 8}, {QUEUE_MICROTASK, 3}, {EVALUATE, 6},
                         {SET_TIMEOUT, 1}, {PRINT, 2}),
      .chains = handler,
      .receivers = short_chain,
      .values = resolved},
     {{.aim = {.traps = {{A_TICK, A_MICROTASK, false}}}},
      {.aim = {.traps = {{A_MICROTASK, A_TICK, false}}}},
      {.aim = {.traps = {{A_MICROTASK, A_TICK, false},
                         {A_TICK, A_MICROTASK, true}}}}}},
    {"promises",
     "chains, executors and returned promises",
     {.statements = ODDS({EVALUATE, 10}, {QUEUE_MICROTASK, 2}, {SET_TIMEOUT, 1},
                         {PRINT, 2}),
      .chains = ODDS({THEN, 8}, {FINALLY, 1}),
      .receivers = ODDS({RESOLVED, 4}, {THEN, 5}, {EXECUTOR, 1}),
      .values = resolved},
     {{.aim = {.traps = {{A_MICROTASK, A_MICROTASK, false}}}},
      {.aim = {.traps = {{A_MICROTASK, A_MICROTASK, false}}},
       .needs = EXECUTOR},
      {.aim = {.traps = {{A_MICROTASK, A_MICROTASK, false}}},
       .needs = RETURN}}},
    {"await",
     "async functions, among other microtasks",
     {.statements =
          ODDS({EVALUATE, 10}, {NEXT_TICK, 2}, {SET_TIMEOUT, 1}, {PRINT, 2}),
      .chains = ODDS({ASYNC_CALL, 1}, {THEN, 1}),
      .receivers = ODDS({RESOLVED, 4}, {THEN, 3}, {ASYNC_CALL, 1}),
      .values = ODDS({RESOLVED, 4}, {ASYNC_CALL, 4}, {SLEEP, 1})},
     {{.aim = {.traps = {{A_DRAIN, A_PROMISE, false}}}, .needs = AWAIT},
      {.aim = {.traps = {{AN_AWAIT, A_MICROTASK, false}}}},
      {.aim = {.traps = {{A_MICROTASK, AN_AWAIT, false}}}, .needs = RETURN}}},
    {"phases",
     "timeouts, immediates and I/O, and the drains between",
     {.statements = ODDS({SET_TIMEOUT, 4}, {SET_IMMEDIATE, 4}, {NEXT_TICK, 3},
                         {EVALUATE, 3}, {PRINT, 3}),
      .opening = ODDS({STAT_FILE, 3}, {SET_TIMEOUT, 2}, {SET_IMMEDIATE, 1}),
      .chains = handler,
      .receivers = resolved,
      .values = resolved},
     {{.aim = {.traps = {{A_DRAIN, A_TASK, true}}}},
      {.aim = {.traps = {{AN_IMMEDIATE, A_TIMEOUT, true}}}},
      {.aim = {.traps = {{AN_IMMEDIATE, A_TIMEOUT, true},
                         {A_DRAIN, A_TASK, true}}}}}},
    {"errors",
     "rejections, and the handlers that they pass by",
     {.statements = ODDS({EVALUATE, 10}, {QUEUE_MICROTASK, 1}, {NEXT_TICK, 1},
                         {PRINT, 1}),
      .chains = ODDS({THEN, 4}, {CATCH, 4}, {FINALLY, 1}),
      .receivers = ODDS({RESOLVED, 3}, {REJECTED, 3}, {THEN, 5}, {CATCH, 2},
                        {FINALLY, 1}, {ASYNC_CALL, 1}),
      .values = ODDS({RESOLVED, 1}, {REJECTED, 2}),
      .puzzle_throws = true},
     {{.aim = {.traps = {{A_MICROTASK, A_MICROTASK, false}}, .skips = true},
       .needs = REJECTED},
      {.aim = {.traps = {{A_MICROTASK, A_MICROTASK, false}}, .skips = true},
       .needs = THROW},
      {.aim = {.traps = {{A_PROMISE, A_PROMISE, false}}, .skips = true},
       .needs = AWAIT}}},
    {"modules",
     "an ES module, whose top level is a microtask",
     {.statements = ODDS({NEXT_TICK, 6}, {QUEUE_MICROTASK, 2}, {EVALUATE, 5},
                         {SET_IMMEDIATE, 2}, {PRINT, 1}),
      .chains = handler,
      .receivers = short_chain,
      .values = ODDS({RESOLVED, 4}, {SLEEP, 1}),
      .is_module = true},
     {{.aim = {.traps = {{A_MICROTASK, A_TICK, false}}}},
      {.aim = {.traps = {{A_MICROTASK, A_TICK, false},
                         {AN_AWAIT, A_TICK, false}}}},
      {.aim = {.traps = {{AN_AWAIT, A_TICK, false},
                         {A_DRAIN, A_TASK, true}}}}}},
    {"races",
     "programs with more than one order",
     {.statements = ODDS({SET_TIMEOUT, 5}, {SET_IMMEDIATE, 6}, {NEXT_TICK, 3},
                         {EVALUATE, 3}, {PRINT, 1}),
      .chains = handler,
      .receivers = resolved,
      .values = resolved},
     {{.aim = {.traps = {{A_DRAIN, A_TASK, false}}, .orders = 2}},
      {.aim = {.traps = {{A_DRAIN, A_TASK, true}}, .orders = 2}},
      {.aim = {.traps = {{A_DRAIN, A_TASK, true}}, .orders = 3}}}},
};

const char *topic_name(int topic)
{
    return topics[topic].name;
}

const char *topic_about(int topic)
{
    return topics[topic].about;
}

int topic_named(const char *name)
{
    int topic = TOPICS - 1;

    while (topic >= 0 && strcmp(topics[topic].name, name) != 0) {
        topic--;
    }
    return topic;
}

static const struct level *level_for(uint32_t seed)
{
    return &topics[topic_of(seed)].levels[level_of(seed) - 1];
}

const struct aim *aim_of(uint32_t seed)
{
    return &level_for(seed)->aim;
}

static struct recipe recipe_for(uint32_t seed)
{
    static const int delays[DELAYS] = {0};
    struct recipe recipe = topics[topic_of(seed)].recipe;
    int level = level_of(seed);

    recipe.delays = delays;
    recipe.deepest = recipe.opening != NULL ? 4 : 3;
    recipe.least_share = 5 + 3 * level;
    recipe.largest_share = 12 + 3 * level;
    recipe.is_puzzle = true;
    recipe.puzzle_returns = level == LEVELS;
    return recipe;
}

static bool is_a(const struct step *step, enum action action)
{
    return step != NULL && step->action == action;
}

static bool has_statement(const struct step *callback, enum action action)
{
    const struct step *step = callback->body;

    while (step != NULL && step->action != action) {
        step = step->next;
    }
    return step != NULL;
}

/** Whether a step adds a line, and nothing to think about. */
static bool is_padding(const struct step *step)
{
    return is_a(step->body, PRINT) ||
           (is_a(step, PRINT) && is_a(step->next, PRINT)) ||
           (is_a(step, RETURN) && is_a(step->first, NUMBER)) ||
           (is_a(step, ASYNC_CALL) && !has_statement(step, AWAIT) &&
            !has_statement(step, RETURN)) ||
           (is_a(step, EVALUATE) && (is_a(step->first, RESOLVED) ||
                                     has_statement(step->first, RETURN)));
}

static bool suits(const struct plan *plan, uint32_t seed)
{
    enum action needs = level_for(seed)->needs;
    int statements = 0;
    bool awaits = false;
    unsigned phases = 0;

    for (int id = 0; id < plan->count; id++) {
        if (is_padding(&plan->steps[id])) {
            return false;
        }
    }
    for (const struct step *step = plan->script; step; step = step->next) {
        statements++;
        awaits |= step->action == AWAIT;
        phases |= step->action <= SET_IMMEDIATE || step->action == STAT_FILE
                      ? 1U << step->action
                      : 0;
    }
    if ((phases & (phases - 1)) != 0 && aim_of(seed)->orders == 0) {
        return false; /* A script that starts work for two phases is a race. */
    }
    /* It is by its await that Node knows a module, whatever the file's name. */
    return statements >= (plan->recipe->opening != NULL ? 2 : 3) &&
           awaits == plan->recipe->is_module &&
           (needs == SET_TIMEOUT || plan_has(plan, needs)) &&
           (level_of(seed) == LEVELS || !plan_has(plan, THENABLE));
}

static bool fits_page(const char *source)
{
    int lines = 0;
    int filled = 0;

    for (size_t width; *source != '\0'; source += width + 1) {
        width = strcspn(source, "\n");
        lines++;
        filled += width > 0 && *source != '/';
        if (width > WIDEST_LINE) {
            return false;
        }
    }
    return filled >= FEWEST_LINES && lines <= MOST_LINES;
}

bool draft_puzzle(struct text *source, uint32_t seed, uint32_t attempt)
{
    struct recipe recipe = recipe_for(seed);
    struct plan plan;

    text_free(source);
    plan_generate(&plan, &recipe, mix(seed, attempt));
    if (!suits(&plan, seed)) {
        return false;
    }
    text_add(source, recipe.is_module ? "// An ES module.\n"
                     : aim_of(seed)->orders > 0
                         ? "// A race: give every order, with \"or\" between.\n"
                         : "");
    plan_write(&plan, source);
    if (!fits_page(text_string(source))) {
        text_free(source);
    }
    return source->length > 0;
}
