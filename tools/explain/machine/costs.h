/** @file
 * How long Node takes over things, and how that moves the simulated clock.
 */
#ifndef EXPLAIN_COSTS_H
#define EXPLAIN_COSTS_H

#include "machine/causes.h"

/** What time goes on. Every run pays for the last five: they are *work*. */
enum expense {
    OVERHEAD,
    FIRST_PRINT,
    FILE_JOBS,
    LOADING,
    READING,
    COMPUTING,
    TURNING,
    HASHING
};

/** The things whose cost has been measured. */
enum chore {
    PRINT_FIRST,
    PRINT_EARLY,
    PRINT_LINE,
    PRINT_OBJECT,
    START_CALLBACK,
    FIRST_DRAIN,
    WAKE_UP,
    RUN_TASK,
    RUN_HOT_IMMEDIATE,
    RUN_TICK,
    RUN_MICROTASK,
    RUN_STEPS,
    RUN_LAP,
    MAKE_OBJECTS,
    BEGIN_FILE_REQUEST,
    BEGIN_READ,
    REPORT_JOB,
    LOAD_FS_PROMISES,
    LOAD_CRYPTO,
    LOAD_PERF_HOOKS,
    LOAD_LOCALE,
    CHORES
};

enum {
    STEPS_IN_CHORE = 50 * 1000, /**< The instructions in one RUN_STEPS. */
    OBJECTS_IN_CHORE = 2000,    /**< Those in one MAKE_OBJECTS. */
    OBJECTS_PER_ERROR = 20, /**< What an error's stack trace costs, in those. */
    OBJECTS_PER_THROW = 10, /**< The same for unwinding the stack. */
    COLD_IMMEDIATES = 64,   /**< After so many, they are RUN_HOT_IMMEDIATE... */
    COLD_TURNS = 12,    /**< ...or after a chain of them that is this long. */
    FIRST_PRINT_MS = 12 /**< What PRINT_FIRST takes. */
};

/** Throws of `Math.random` that are fixed, to reach what is rare. */
struct loading {
    bool is_on;    /**< Some are. */
    bool is_high;  /**< They give nearly 1, and not 0. */
    unsigned only; /**< Unless 0, just this one is, counting from 1. */
};

/** How one run is timed. With all zeros, only work takes time. */
struct pace {
    bool is_timed;         /**< Everything takes as long as it does in Node. */
    bool is_aligned;       /**< It begins just as a millisecond does. */
    unsigned seed;         /**< Unless 0, it varies each cost a little. */
    unsigned dice;         /**< The seed of `Math.random`. */
    struct loading loaded; /**< What overrules that seed. */
    double beginning;      /**< When it begins, in ms after EPOCH. */
    enum expense varied;   /**< Unless OVERHEAD, this is scaled... */
    int line;              /**< ...on this line, or on all if 0... */
    double factor;         /**< ...by this much. */
};

/** The time that one line has spent on one thing. */
struct bill {
    enum expense expense; /**< On what. */
    int line;             /**< Where. */
    double ms;            /**< How long. */
};

/** What one run has spent. Set only `pace`. */
struct costs {
    struct pace pace;    /**< How it is timed. */
    uint64_t noise;      /**< The state of what varies the costs. */
    double fraction;     /**< How far into its millisecond the clock is. */
    double work;         /**< Work in this task that has yet to move it. */
    unsigned objects;    /**< Objects that have been made, and not paid for. */
    uint64_t immediates; /**< How many have been asked for. */
    uint64_t chain;      /**< How many turns in a row have run one, up to... */
    uint64_t chain_turn; /**< ...this turn. */
    uint64_t done[CHORES]; /**< How often each chore has been done. */
    struct bill bills[16]; /**< The costs of 1 ms or more. */
    size_t bill_count;     /**< How many there are. */
};

/** Returns the next of a sequence of numbers from 0 up to 1. */
double next_random(uint64_t *state);

/** Starts a run at some point within a millisecond, as its seed has it. */
void begin_costs(struct costs *costs, struct pace pace);

/** Returns how long something that usually takes `ms` takes in this run. */
double estimate(struct vm *vm, enum expense expense, double ms);

/** Notes that the running line is responsible for `ms`. */
void add_bill(struct vm *vm, enum expense expense, double ms);

/** Keeps the thread busy with something that usually takes `ms`. */
void take_time(struct vm *vm, enum expense expense, double ms);

/** Keeps it busy with a chore, `count` times over. */
void do_chore(struct vm *vm, enum chore chore, uint64_t count);

/** Keeps it busy with making `count` objects, and with collecting them. */
void charge_objects(struct vm *vm, unsigned count);

/** Keeps it busy with a call of `setImmediate`. */
void charge_immediate(struct vm *vm);

/** Keeps it busy with Node's side of a callback. */
void charge_callback(struct vm *vm, enum source source);

#endif
