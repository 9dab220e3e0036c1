/** @file
 * How the tool says no, and the limits past which it does.
 */
#ifndef EXPLAIN_REFUSAL_H
#define EXPLAIN_REFUSAL_H

/** A place in the puzzle. Both count from 1; line 0 is nowhere. */
struct position {
    int line;   /**< The line. */
    int column; /**< The column, in JavaScript's units. */
};

/** Why there is no answer. */
struct refusal {
    const char *message; /**< NULL if nothing has been refused. */
    struct position at;  /**< Where the trouble is. */
};

/** The README states these. */
enum limit {
    MAX_SOURCE_BYTES = 256 * 1024,  /**< The size of the puzzle. */
    MAX_NESTING = 1000,             /**< Levels of syntax, one in another. */
    MAX_VARIABLES = 2000,           /**< Names declared in one block. */
    MAX_CALL_DEPTH = 10400,         /**< Deeper is a RangeError, as in Node. */
    MAX_STEPS = 250 * 1000 * 1000,  /**< Instructions, over all schedules. */
    MAX_MILLISECONDS = 1500,        /**< Processor time, for slow steps. */
    MAX_MEMORY = 192 * 1024 * 1024, /**< Bytes allocated by one run. */
    MAX_PRINTS = 200 * 1000,        /**< Calls of `console.log` in one run. */
    MAX_OUTPUT = 8 * 1024 * 1024,   /**< Bytes printed by one run. */
    MAX_DRAIN = 2 * 1000 * 1000,    /**< Ticks and microtasks in a row. */
    MAX_TURNS = 200 * 1000,         /**< Turns of the loop in one run. */
    MAX_BEATS = 5000,               /**< Beats of one interval. */
    MAX_SCHEDULES = 50 * 1000       /**< Runs, in search of other orders. */
};

#endif
