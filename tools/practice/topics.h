/** @file
 * What the drill's puzzles are made of, and what makes one worth asking.
 */
#ifndef LOOPBOOK_PRACTICE_TOPICS_H
#define LOOPBOOK_PRACTICE_TOPICS_H

#include "drill.h"

/** The kinds of callback that a trap tells apart, as bits. */
enum runner {
    A_TICK = 1,
    A_MICROTASK = 2, /**< A promise's handler too, but not an await. */
    AN_AWAIT = 4,
    A_TIMEOUT = 8,
    AN_IMMEDIATE = 16
};

/** A callback that prints ahead of one that was asked for before it. */
struct trap {
    unsigned winner; /**< What it may be; or 0, if there is no such trap. */
    unsigned loser;  /**< What the other may be. */
    bool is_nested;  /**< A callback asked for it; in the loop, if it beats a
                        task. */
};

/** What a puzzle must do when it runs. */
struct aim {
    struct trap traps[2]; /**< It has each of these. */
    size_t orders;        /**< How many it has, if it is a race; or 0. */
    bool skips;           /**< One or two of its prints never run. */
};

/** Returns the aim of a seed's topic and level. */
const struct aim *aim_of(uint32_t seed);

/**
 * Writes the `attempt`th program that might be a seed's puzzle. Returns false,
 * and leaves `source` empty, if no person would have written it.
 */
bool draft_puzzle(struct text *source, uint32_t seed, uint32_t attempt);

#endif
