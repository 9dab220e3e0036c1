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
    /* Values that are not promises. */
    NUMBER,
    THENABLE,
    /* Promises. */
    RESOLVED,
    REJECTED,
    SLEEP,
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
    BEATS = 2         /**< An interval clears itself on this beat. */
};

/** One program. It points into itself, so it must not move. */
struct plan {
    const struct step *script;      /**< The top level's first statement. */
    const struct step *before_exit; /**< Run once on `beforeExit`, or NULL. */
    bool catches_errors;            /**< It listens for `uncaughtException`. */
    bool catches_rejections;        /**< It listens for `unhandledRejection`. */
    bool times_in_drain; /**< A tick or microtask may start a timer. */
    int count;           /**< How many steps are in use. */
    struct step steps[MOST_STEPS]; /**< The tree's memory. */
};

/** Makes the plan that belongs to a seed. */
void plan_generate(struct plan *plan, uint64_t seed);

/** Appends the plan as a CommonJS program. */
void plan_write(const struct plan *plan, struct text *source);

/** Returns the plan as a program for the explorer. */
struct program plan_program(struct plan *plan);

#endif
