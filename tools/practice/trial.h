/** @file
 * One order of one of an incident's checks, played by rig.js on the evaluator.
 */
#ifndef LOOPBOOK_PRACTICE_TRIAL_H
#define LOOPBOOK_PRACTICE_TRIAL_H

#include "node/run.h"

/** A point at which an order could go more than one way. */
struct fork {
    size_t taken; /**< Which way it goes, from 0. */
    size_t count; /**< How many there are. */
};

/** Names an order. Where it gives out, each fork goes its first way. */
struct path {
    size_t check;           /**< Which check, from 0. */
    struct fork *items;     /**< The forks, oldest first. */
    size_t count, capacity; /**< As for APPEND(). */
};

/** What the rig said of an order. It lasts as long as the run. */
struct account {
    size_t checks;        /**< How many the checker has. */
    const char *scenario; /**< What this one sets up. */
    struct names story;   /**< What happened, each with a newline. */
    const char *rule;     /**< What was broken, or ""; NULL if cut short. */
    const char *problem;  /**< How. */
    bool threw;           /**< The problem is the error that was last thrown. */
    size_t forks;         /**< How many it has come to. */
};

/** An answer under a checker. Load `puzzle`, then call trial_rig(). */
struct trial {
    struct puzzle puzzle;   /**< The answer. Its arena holds the paths too. */
    const struct code *rig; /**< The rig and the checker. */
    struct path path;       /**< The order to play. Playing lengthens it. */
    size_t story_to_beat;   /**< No fork is added once a story is this long. */
    struct account account; /**< Of the latest order. */
};

/** The instructions that one order may take. */
enum {
    STEPS_OF_ORDER = 5 * 1000 * 1000
};

/** Compiles the checker into the trial. Returns false if it cannot. */
bool trial_rig(struct trial *trial, const char *checker);

/** Plays `trial->path` in a new run, which the caller frees. */
void trial_play(struct trial *trial, struct run *run, bool is_recorded);

#endif
