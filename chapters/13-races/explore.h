/** @file
 * The explorer: runs a program under every schedule that a few milliseconds of
 * bad luck allow, and collects the orders in which it prints.
 */
#ifndef LOOPBOOK_EXPLORE_H
#define LOOPBOOK_EXPLORE_H

#include "runtime.h"

/** The ways in which a run can depart from a plain simulation. */
enum decision_kind {
    SLIP_AT_TIMEOUT,  /**< The clock slips as a timeout reads its start. */
    SLIP_AT_PASS,     /**< It slips just before a timers pass. */
    SLIP_AT_LISTS,    /**< It slips just before the timer lists run. */
    SLIP_AT_INTERVAL, /**< It slips just before an interval's beat. */
    SLOW_FIRST_PRINT, /**< The first line takes time to print. */
    JOB_OVERTAKES,    /**< A pool job finishes before an older one. */
    JOB_IS_LATE       /**< A pool job misses a poll. */
};

/** One such departure. */
struct decision {
    enum decision_kind kind; /**< What happened. */
    unsigned ms;             /**< How long the slip or the print took. */
    uint64_t turn;           /**< In which turn; 0 is before the first. */
    size_t lines;            /**< How many lines had been printed by then. */
    char name[64];           /**< The timeout or job concerned, or "". */
};

/** One thing that the program can do. The explorer owns all of it. */
struct order {
    char *output;          /**< What it printed; each line ends in a newline. */
    int exit_code;         /**< What it returned. */
    struct ring decisions; /**< Each `struct decision` that leads to it. */
    size_t schedule;       /**< Which schedule those make, for a replay. */
};

/** A program that can be run many times. */
struct program {
    /**
     * Runs it on a fresh runtime, usually by calling runtime_run(). Given the
     * same schedule, it must do the same. Returns an exit code; or a negative
     * error, which ends the search.
     */
    int (*run)(struct runtime *runtime, void *context);
    /** Called once that runtime has been destroyed. May be NULL. */
    void (*clean_up)(void *context);
    void *context; /**< Passed to both. */
};

/** A search. After explorer_init(), change any setting down to `wanted`. */
struct explorer {
    struct program program; /**< What to run. */
    struct tracer tracer;   /**< If set, it hears every run of the search. */
    unsigned stall_budget;  /**< The ms that one run may lose in all: 2. */
    unsigned first_print;   /**< The most ms that the first print takes: 20. */
    size_t most_schedules;  /**< The cap: 50,000. */
    bool merge;             /**< Skip situations met before: true. */
    /** If set, the search heads for this output and ends on finding it. */
    const char *wanted;

    struct ring orders;    /**< Each `struct order`, the simplest first. */
    size_t schedules_run;  /**< How many runs the search made. */
    bool capped;           /**< It reached the cap: there may be more orders. */
    struct ring schedules; /**< The explorer's own: every schedule planned. */
};

/** Sets up a search with the usual settings. */
void explorer_init(struct explorer *explorer, struct program program);

/** Frees the orders and the schedules. */
void explorer_destroy(struct explorer *explorer);

/**
 * Searches afresh; the program's lines are collected, not printed. The first
 * order is always that of a plain simulation.
 *
 * Returns 0, or an error with the orders found so far still in place: the
 * program's own, -ENOMEM, or -EINVAL if it is caught not repeating itself.
 */
int explorer_run(struct explorer *explorer);

/** Returns an order by its index, which must be below `orders.count`. */
static inline const struct order *
explorer_order(const struct explorer *explorer, size_t index)
{
    return ring_at(&explorer->orders, index);
}

/**
 * Runs the program once more, so that it gives `order`. The tracer hears each
 * decision as a ::TRACE_NOTE; with no tracer, the lines are printed.
 *
 * Returns the program's exit code, or an error.
 */
int explorer_replay(struct explorer *explorer, const struct order *order,
                    struct tracer tracer);

/** Room for any decision in words. */
#define DECISION_TEXT_SIZE 160

/** Puts a decision into words: a clause, with no capital or full stop. */
void decision_describe(const struct decision *decision,
                       char text[DECISION_TEXT_SIZE]);

/** Prints an order on one line, with " | " between the program's lines. */
void order_print(const struct order *order);

/** Prints every order, what decides it, and how far the search went. */
void explorer_print_report(const struct explorer *explorer);

#endif
