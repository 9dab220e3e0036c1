/** @file
 * Every order that a puzzle can print, the likeliest first.
 */
#ifndef EXPLAIN_SURVEY_H
#define EXPLAIN_SURVEY_H

#include "explore.h"
#include "node/run.h"

/** One order, and how to get it again. */
struct finding {
    const char *output; /**< Its standard output. */
    int result;         /**< Its exit code. */
    uint64_t hash;      /**< Stands for both. */
    uint64_t shape;     /**< The same, but for any times or random numbers. */
    size_t serial;      /**< How many were found before it. */
    unsigned votes;     /**< How many of the timed runs gave it. */
    bool is_retimed;    /**< It is an earlier one, but for those numbers. */
    struct pace pace;   /**< The timing of the first run that gave it. */
    struct bill bill;   /**< The work that this timing scales, if any. */
    size_t schedule;    /**< Its place in the explorer's list; 0 is none. */
};

/** A search. Begin with survey_likeliest(), and end with survey_free(). */
struct survey {
    struct puzzle *puzzle; /**< What it runs. */
    struct arena arena;    /**< Holds the findings. */
    struct run first;      /**< The run that gave the first finding. */
    struct run other;      /**< The latest of any other. */
    struct {
        struct finding *items;  /**< The likeliest first. */
        size_t count, capacity; /**< As for APPEND(). */
    } findings;                 /**< The orders. */
    size_t order_count;         /**< How many of those are not retimed. */
    unsigned timed_runs;        /**< How many runs voted. */
    size_t typical;             /**< The serial of the one with usual costs. */
    enum expense reason;        /**< What the likeliest owes its place to. */
    struct bill decider;        /**< Work whose time can change the order. */
    struct finding far_fetched; /**< An order that needs an extreme cost. */
    unsigned dice; /**< The seed of `Math.random` that is most typical. */
    const char
        *other_numbers; /**< The same order with other dice, if it differs. */
    const char *at_other_time; /**< Another order, if it began later. */
    bool depends_on_dice;      /**< `Math.random` can change it. */
    bool is_sampled;           /**< The explorer does not cover this puzzle. */
    struct explorer explorer;  /**< Tries every schedule. */
    int64_t steps_left;        /**< What it may still spend. */
    size_t adopted;            /**< How many of its orders are among ours. */
    bool is_replaying;         /**< Its search is over. */
    bool has_failed;           /**< A run in `failure` ended the search. */
    struct run failure;        /**< That run. */
};

/**
 * Finds the likeliest order. Returns false if the puzzle is refused or has no
 * end, as `survey->first` then shows. `stall` is in ms, or -1 for the usual.
 */
bool survey_likeliest(struct survey *survey, struct puzzle *puzzle, long stall);

/** Goes on to find the other orders. */
void survey_rest(struct survey *survey);

/** Whether the search ran to its end. */
static inline bool is_complete(const struct survey *survey)
{
    return !survey->has_failed && !survey->explorer.capped;
}

/** Whether an order is best told by the explorer's account of it. */
static inline bool is_scheduled(const struct survey *survey,
                                const struct finding *finding)
{
    return finding->schedule > 0 && finding->bill.ms == 0 &&
           finding != survey->findings.items;
}

/** Returns a recorded run that gives an order. It lasts until the next call. */
struct run *survey_replay(struct survey *survey, size_t index);

/** Frees a survey. */
void survey_free(struct survey *survey);

#endif
