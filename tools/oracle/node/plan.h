/** @file
 * A plan is a random scheduling program, as a tree. It can be written out as
 * JavaScript, or carried out on our runtime.
 */
#ifndef LOOPBOOK_ORACLE_PLAN_H
#define LOOPBOOK_ORACLE_PLAN_H

#include "explore.h"
#include "text.h"

/** What a step does. One that takes a callback prints its id as that begins. */
enum action {
    /* Statements that take a callback. */
    SET_TIMEOUT,
    SET_INTERVAL,
    SET_IMMEDIATE,
    NEXT_TICK,
    QUEUE_MICROTASK,
    STAT_FILE,
    /* Statements that act on an earlier timer or immediate. */
    CLEAR,
    REFRESH,
    UNREF,
    /* Other statements. The first three take a value. */
    EVALUATE,
    AWAIT,
    RETURN,
    THROW,
    BLOCK,
    PRINT, /**< Only in a puzzle. */
    /* Values that are not promises. */
    NUMBER,
    THENABLE,
    /* Promises. */
    RESOLVED,
    REJECTED,
    SLEEP,
    EXECUTOR, /**< Only in a puzzle: `new Promise`, which resolves at once. */
    THEN,
    CATCH,
    FINALLY,
    ASYNC_CALL,
    ALL,
    ALL_SETTLED,
    RACE,
    ANY
};

/** A statement or a value. */
struct step {
    enum action action;        /**< What it does. */
    int id;                    /**< Its index in the plan. */
    int delay;                 /**< For a timer, a sleep or a block. */
    const struct step *first;  /**< The value or handle that it acts on. */
    const struct step *second; /**< A combinator's other input. */
    const struct step *body;   /**< The first statement of its callback. */
    const struct step *next;   /**< The statement after it. */
};

/** Sizes. */
enum {
    MOST_STEPS = 256, /**< Room for the largest plan. */
    DELAYS = 10,      /**< How many a recipe has. */
    BEATS = 2         /**< An interval clears itself on this beat. */
};

/** An action, and how often it is picked. A list ends with a weight of 0. */
struct odds {
    enum action action; /**< The action. */
    int weight;         /**< Its share of the picks. */
};

/** What a plan is grown from. */
struct recipe {
    const struct odds *statements; /**< Any statement. */
    const struct odds *opening;    /**< The first of the script, or NULL. */
    const struct odds *chains;     /**< A promise that is a statement. */
    const struct odds *receivers;  /**< One that is given a handler. */
    const struct odds *values;     /**< One that is awaited or returned. */
    const int *delays;             /**< ::DELAYS of them, to pick from. */
    int deepest;                   /**< How far callbacks nest. */
    int least_share;               /**< The fewest steps to aim for. */
    int largest_share;             /**< The most. */
    /** It is for a person: no listeners or probes, and a print after `await`.
     */
    bool is_puzzle;
    bool puzzle_throws;  /**< A promise's callback may throw. */
    bool puzzle_returns; /**< It may return something. */
    bool is_module;      /**< The top level may await. */
};

/** One program. It points into itself, so it must not move. */
struct plan {
    const struct recipe *recipe;    /**< What it was grown from. */
    const struct step *script;      /**< The top level's first statement. */
    const struct step *before_exit; /**< Run once on `beforeExit`, or NULL. */
    bool catches_errors;            /**< It listens for `uncaughtException`. */
    bool catches_rejections;        /**< It listens for `unhandledRejection`. */
    bool times_in_drain; /**< A tick or microtask may start a timer. */
    int count;           /**< How many steps are in use. */
    struct step steps[MOST_STEPS]; /**< The tree's memory. */
};

/** The oracle's recipe, which has everything that it can compare. */
extern const struct recipe oracle_recipe;

/** Makes the plan that belongs to a seed. The recipe must outlast it. */
void plan_generate(struct plan *plan, const struct recipe *recipe,
                   uint64_t seed);

/** Whether any step of the plan does this. */
bool plan_has(const struct plan *plan, enum action action);

/** Appends the plan as JavaScript. A puzzle prints letters, and not ids. */
void plan_write(const struct plan *plan, struct text *source);

/** Returns a plan, which is no puzzle, as a program for the explorer. */
struct program plan_program(struct plan *plan);

#endif
