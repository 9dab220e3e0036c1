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

/** Deeper is a RangeError, as in Node. It counts the frames that Node has. */
#define MAX_CALL_DEPTH 10400

/** Calls in progress, with those inside our built-ins. */
#define MAX_CALLS 32000

/* A build with little stack lowers these two. */
#ifndef MAX_C_DEPTH
/** How many calls may recurse in C, as all but plain ones do. */
#define MAX_C_DEPTH MAX_CALLS
/** Levels of syntax, one in another. */
#define MAX_NESTING 1000
#endif

/** The instructions of one run, or of a search. The fuzzer lowers it. */
#ifndef MAX_STEPS
#define MAX_STEPS 250000000
#endif

/** The README states these. All are counts, so no answer depends on load. */
enum limit {
    MAX_SOURCE_BYTES = 256 * 1024,    /**< The size of the puzzle. */
    MAX_FILE_BYTES = 4 * 1024 * 1024, /**< The size of a file that it reads. */
    MAX_FILES = 1000,                 /**< The paths that it asks for. */
    MAX_VARIABLES = 2000,             /**< Names declared in one block. */
    MAX_MEMORY = 192 * 1024 * 1024,   /**< Bytes allocated by one run. */
    MAX_PRINTS = 200 * 1000,          /**< Calls of `console.log` in one run. */
    MAX_OUTPUT = 8 * 1024 * 1024,     /**< Bytes printed by one run. */
    MAX_DRAIN = 2 * 1000 * 1000,      /**< Ticks and microtasks in a row. */
    MAX_TURNS = 200 * 1000,           /**< Turns of the loop in one run. */
    MAX_BEATS = 5000,                 /**< Beats of one interval. */
    MAX_RECORDED = 2000               /**< Steps or lines of one recording. */
};

#endif
