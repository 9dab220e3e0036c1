/*
 * Schedules form a tree: each is its parent with one more departure.
 */
#include "explore_trial.h"

#include <errno.h>

static const struct schedule *schedule_at(const struct trial *trial,
                                          size_t index)
{
    return ring_at(&trial->explorer->schedules, index);
}

unsigned trial_choose(struct trial *trial)
{
    /* TODO */
    return 0;
}

bool trial_is_planning(const struct trial *trial)
{
    /* TODO */
    return false;
}

int explorer_plan(struct explorer *explorer, struct schedule schedule)
{
    if (explorer->schedules.count >= explorer->most_schedules) {
        explorer->capped = true;
        return 0;
    }
    struct schedule *slot = ring_push(&explorer->schedules);

    if (slot == NULL) {
        return -ENOMEM;
    }
    *slot = schedule;
    return 0;
}

/** Plans a schedule that follows this run so far, and then takes `option`. */
static void plan_branch(struct trial *trial, size_t choice, unsigned option)
{
    struct schedule branch = {trial->order.schedule, choice, option};

    trial_note_error(trial, explorer_plan(trial->explorer, branch));
}

/**
 * Whether a situation is new, or has only been met with less budget: whatever
 * can follow with less can also follow with more. Remembers it either way.
 */
static bool is_worth_exploring(struct trial *trial, uint64_t situation,
                               unsigned budget)
{
    if (!trial->explorer->merge || trial->memory.opaque) {
        return true;
    }
    int result = fingerprints_improve(&trial->search->seen, situation, budget);

    trial_note_error(trial, result);
    return result > 0;
}

void trial_offer(struct trial *trial, unsigned option, uint64_t situation,
                 unsigned budget_left)
{
    /* TODO */
}
