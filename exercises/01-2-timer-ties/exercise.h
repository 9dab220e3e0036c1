#ifndef EXERCISE_H
#define EXERCISE_H

#include <stddef.h>
#include <stdint.h>

/** One entry of an agenda. The caller owns it. */
struct alarm {
    const char *name;   /**< What it is for. */
    uint64_t due;       /**< Its deadline. */
    struct alarm *next; /**< The alarm that goes off after it, or NULL. */
};

/** A list of alarms, in the order in which they go off. */
struct agenda {
    struct alarm *first; /**< NULL if there are none. */
};

/** Puts an alarm in its place. */
void agenda_add(struct agenda *agenda, struct alarm *alarm);

#endif
