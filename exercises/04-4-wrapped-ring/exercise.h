#ifndef EXERCISE_H
#define EXERCISE_H

#include <stddef.h>

/** A first-in first-out queue of numbers. It starts as all zeros. */
struct numbers {
    int *items;      /**< The array, which the queue owns. */
    size_t capacity; /**< Its length. */
    size_t head;     /**< The index of the oldest number. */
    size_t count;    /**< How many numbers are queued. */
};

/** Adds a number at the back. Returns 0 or -ENOMEM. */
int numbers_push(struct numbers *numbers, int number);

/** Removes and returns the oldest number. There must be one. */
int numbers_shift(struct numbers *numbers);

#endif
