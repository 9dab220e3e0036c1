/* Grows a plan from a seed. */
#include "fingerprints.h"
#include "plan.h"

/*
 * Once a plan has its share of steps, the open ones are finished as briefly as
 * they can be. Few timers and a shallow tree keep most programs free of races,
 * which is when a comparison says most.
 */
enum {
    MOST_TIMERS = 4
};

struct generator {
    struct plan *plan;
    const struct recipe *recipe;
    uint64_t random;
    int share;
    int timers;
};

/** Where a statement is to stand. */
struct place {
    int depth;
    bool in_drain;   /* Some enclosing callback is a tick or a microtask. */
    bool in_poll;    /* Directly inside a file callback. */
    bool may_await;  /* Directly inside an async function. */
    bool may_return; /* Directly inside a callback whose result is used. */
};

static const struct odds statements[] = {
    {SET_TIMEOUT, 14}, {SET_INTERVAL, 4},    {SET_IMMEDIATE, 14},
    {NEXT_TICK, 14},   {QUEUE_MICROTASK, 8}, {STAT_FILE, 3},
    {CLEAR, 6},        {REFRESH, 2},         {UNREF, 2},
    {EVALUATE, 20},    {BLOCK, 3},           {0},
};
static const struct odds promises[] = {
    {RESOLVED, 8},    {REJECTED, 2}, {SLEEP, 3},      {THEN, 16},
    {CATCH, 4},       {FINALLY, 4},  {ASYNC_CALL, 9}, {ALL, 1},
    {ALL_SETTLED, 1}, {RACE, 1},     {ANY, 1},        {0},
};
static const struct odds chains[] = {
    {THEN, 6}, {CATCH, 1}, {FINALLY, 1}, {ASYNC_CALL, 4}, {0}};
static const struct odds plain_values[] = {{NUMBER, 2}, {THENABLE, 1}, {0}};

const struct recipe oracle_recipe = {
    .statements = statements,
    .chains = chains,
    .receivers = promises,
    .values = promises,
    .delays = (const int[DELAYS]){0, 1, 2, 6, 6, 6, 6, 16, 16, 16},
    .deepest = 4,
    .least_share = 12,
    .largest_share = 40};

static int below(struct generator *generator, int limit)
{
    generator->random = mix(generator->random, 0);
    return (int)(generator->random % (uint64_t)limit);
}

static bool one_in(struct generator *generator, int count)
{
    return below(generator, count) == 0;
}

static enum action pick(struct generator *generator, const struct odds *odds)
{
    int total = odds->weight;

    for (const struct odds *each = odds + 1; each->weight > 0; each++) {
        total += each->weight;
    }
    for (int roll = below(generator, total); roll >= odds->weight; odds++) {
        roll -= odds->weight;
    }
    return odds->action;
}

static bool is_full(const struct generator *generator)
{
    return generator->plan->count >= generator->share;
}

static bool is_timer(enum action action)
{
    return action == SET_TIMEOUT || action == SET_INTERVAL || action == SLEEP;
}

static struct step *add(struct generator *generator, enum action action,
                        struct place place)
{
    struct plan *plan = generator->plan;
    struct step *step = &plan->steps[plan->count];

    *step = (struct step){.action = action, .id = plan->count++};
    if (is_timer(action)) {
        step->delay = generator->recipe->delays[below(generator, DELAYS)];
        generator->timers++;
    } else if (action == BLOCK) {
        step->delay = 2 + below(generator, 6);
    }
    if (place.in_drain && (is_timer(action) || action == REFRESH)) {
        plan->times_in_drain = true;
    }
    return step;
}

static const struct step *make_body(struct generator *generator,
                                    struct place place);
static const struct step *make_value(struct generator *generator,
                                     struct place place);

static const struct step *make_promise(struct generator *generator,
                                       struct place place,
                                       const struct odds *odds)
{
    enum action action = is_full(generator) ? RESOLVED : pick(generator, odds);

    if (action == SLEEP && generator->timers >= MOST_TIMERS) {
        action = RESOLVED;
    }
    struct step *step = add(generator, action, place);
    struct place inside = {.depth = place.depth + 1,
                           .in_drain = true,
                           .may_await = action == ASYNC_CALL,
                           .may_return = action != EXECUTOR};

    if (action >= ALL) {
        step->first = make_value(generator, place);
        step->second = make_value(generator, place);
    } else if (action >= EXECUTOR) {
        if (action != ASYNC_CALL && action != EXECUTOR) {
            step->first =
                make_promise(generator, place, generator->recipe->receivers);
        }
        step->body = make_body(generator, inside);
    }
    return step;
}

static const struct step *make_value(struct generator *generator,
                                     struct place place)
{
    if (one_in(generator, 3)) {
        return add(generator, pick(generator, plain_values), place);
    }
    return make_promise(generator, place, generator->recipe->values);
}

/** Returns a recent step that makes a handle fit for `action`, or NULL. */
static const struct step *find_handle(struct generator *generator,
                                      enum action action)
{
    const struct plan *plan = generator->plan;
    enum action last_kind = action == REFRESH ? SET_INTERVAL : SET_IMMEDIATE;
    const struct step *found = NULL;

    for (int id = 0; id < plan->count; id++) {
        if (plan->steps[id].action <= last_kind &&
            (found == NULL || one_in(generator, 2))) {
            found = &plan->steps[id];
        }
    }
    return found;
}

static struct step *make_statement(struct generator *generator,
                                   struct place place)
{
    bool awaits =
        place.may_await && one_in(generator, place.depth == 0 ? 5 : 2);
    const struct recipe *recipe = generator->recipe;
    bool opens = generator->plan->count == 0 && recipe->opening != NULL;
    enum action action =
        awaits ? AWAIT
               : pick(generator, opens ? recipe->opening : recipe->statements);
    bool needs_handle = action >= CLEAR && action <= UNREF;
    const struct step *handle =
        needs_handle ? find_handle(generator, action) : NULL;

    if ((needs_handle && handle == NULL) ||
        (is_timer(action) && generator->timers >= MOST_TIMERS)) {
        action = NEXT_TICK;
    }
    struct step *step = add(generator, action, place);
    bool defers = action == NEXT_TICK || action == QUEUE_MICROTASK;
    struct place inside = {.depth = place.depth + 1,
                           .in_drain = place.in_drain || defers,
                           .in_poll = action == STAT_FILE};

    if (action <= STAT_FILE) {
        step->body = make_body(generator, inside);
    } else if (action == EVALUATE) {
        step->first = make_promise(generator, place, generator->recipe->chains);
    } else {
        step->first = awaits ? make_value(generator, place) : handle;
    }
    return step;
}

/** Returns a `return` or a `throw` to end a callback with, or NULL. */
static const struct step *make_ending(struct generator *generator,
                                      struct place place)
{
    /* An error that nothing catches ends the program, and the test with it. */
    int rarity = generator->plan->catches_errors ? 7 : 40;
    const struct recipe *recipe = generator->recipe;

    if (recipe->is_puzzle
            ? recipe->puzzle_throws && place.may_return && one_in(generator, 3)
            : one_in(generator, rarity)) {
        return add(generator, THROW, place);
    }
    if (!place.may_return || (recipe->is_puzzle && !recipe->puzzle_returns) ||
        is_full(generator) || one_in(generator, 2)) {
        return NULL;
    }
    struct step *step = add(generator, RETURN, place);

    step->first = make_value(generator, place);
    return step;
}

/**
 * Appends an immediate and a timeout that is overdue at once. Their order is no
 * race, but shows which phase comes next. Returns the new end of the list.
 */
static const struct step **add_probe(struct generator *generator,
                                     struct place place,
                                     const struct step **end)
{
    struct step *timeout = add(generator, SET_TIMEOUT, place);
    struct step *immediate = add(generator, SET_IMMEDIATE, place);
    struct step *block = add(generator, BLOCK, place);

    timeout->delay = 0;
    timeout->next = immediate;
    immediate->next = block;
    *end = timeout;
    return &block->next;
}

static const struct step *make_body(struct generator *generator,
                                    struct place place)
{
    const struct recipe *recipe = generator->recipe;
    int room = recipe->deepest - place.depth;
    /* A puzzle's async function needs room to await, wherever it is called. */
    int length = place.depth == 0 ? 6
                 : recipe->is_puzzle && place.may_await
                     ? 1 + below(generator, 2)
                     : below(generator, room > 0 ? room + 1 : 1);
    const struct step *first = NULL;
    const struct step **end = &first;

    if (!recipe->is_puzzle && !is_full(generator) &&
        one_in(generator, place.in_poll ? 2 : 25)) {
        end = add_probe(generator, place, end);
    }
    for (int i = 0; i < length && !is_full(generator); i++) {
        struct step *step = make_statement(generator, place);

        *end = step;
        if (recipe->is_puzzle && step->action == AWAIT) {
            struct step *print = add(generator, PRINT, place);

            step->next = print;
            step = print;
        }
        end = &step->next;
    }
    if (room > 0) {
        *end = make_ending(generator, place);
    }
    return first;
}

void plan_generate(struct plan *plan, const struct recipe *recipe,
                   uint64_t seed)
{
    struct generator generator = {
        .plan = plan, .recipe = recipe, .random = mix(seed, 1)};
    bool listens = !recipe->is_puzzle;

    *plan = (struct plan){.recipe = recipe};
    plan->catches_errors = listens && !one_in(&generator, 3);
    plan->catches_rejections = listens && !one_in(&generator, 3);
    generator.share =
        recipe->least_share +
        below(&generator, recipe->largest_share - recipe->least_share + 1);
    if (listens && one_in(&generator, 6)) {
        plan->before_exit = make_body(&generator, (struct place){.depth = 2});
    }
    plan->script =
        make_body(&generator, (struct place){.may_await = recipe->is_module});
}

bool plan_has(const struct plan *plan, enum action action)
{
    for (int id = 0; id < plan->count; id++) {
        if (plan->steps[id].action == action) {
            return true;
        }
    }
    return false;
}
