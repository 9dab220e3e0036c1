/** @file
 * The drill: a puzzle for every seed, and a choice of which to ask next.
 */
#ifndef LOOPBOOK_PRACTICE_DRILL_H
#define LOOPBOOK_PRACTICE_DRILL_H

#include "mark.h"

#include <stdint.h>

/** How many there are of each. */
enum {
    TOPICS = 7,
    LEVELS = 3
};

/** Returns a seed's topic, from 0. */
static inline int topic_of(uint32_t seed)
{
    return (int)(seed % TOPICS);
}

/** Returns a seed's level, from 1. */
static inline int level_of(uint32_t seed)
{
    return (int)(seed / TOPICS % LEVELS) + 1;
}

/** Returns the word for a topic. */
const char *topic_name(int topic);

/** Returns what a topic is about, in a few words. */
const char *topic_about(int topic);

/** Returns the topic that has this word, or -1. */
int topic_named(const char *name);

/** A puzzle. Free its source with text_free(). */
struct drill_puzzle {
    struct text source;   /**< Its JavaScript, which Node runs as it is. */
    bool is_race;         /**< It has more than one order. */
    const char *question; /**< What to ask of it. */
};

/** Makes the puzzle that belongs to a seed. */
struct drill_puzzle drill_make(uint32_t seed);

/** Marks a guess, whose letters may run together. Each order is on one line. */
struct review drill_mark(const char *guess, const struct drill_puzzle *puzzle);

/** Returns the line that the record gains; it is empty if this was no try. */
struct text drill_entry(uint32_t seed, const struct mark *mark);

/** How a reader is doing at one topic. */
struct skill {
    int asked;    /**< How many puzzles they have tried. */
    int right;    /**< How many of those they got. */
    int level;    /**< The level that they have reached. */
    int streak;   /**< Right answers in a row there; or wrong, if negative. */
    int weakness; /**< How much they have missed lately. */
    int last;     /**< The number of the latest entry for it, or 0. */
};

/** What a record says. */
struct skills {
    struct skill topics[TOPICS]; /**< For each topic. */
    int weakest;                 /**< The topic to ask next. */
};

/** Reads the entries so far. A line that is no entry is passed over. */
struct skills drill_skills(const char *record);

/** Returns a seed for that topic and level. With -1 or 0, the skills decide. */
uint32_t drill_next(const struct skills *skills, int topic, int level,
                    uint32_t dice);

#endif
