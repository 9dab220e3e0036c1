/** @file
 * Runs witnesses on a loop: as JavaScript on the finished library, or as their
 * C twins on a step's stage.
 */
#ifndef LOOPBOOK_LEARN_HEARING_H
#define LOOPBOOK_LEARN_HEARING_H

#include "own_loop.h"
#include "witnesses.h"

/** Whether two witnesses are run by one program. Linking is the slow part. */
bool share_program(const struct witness *one, const struct witness *other);

/**
 * Builds the program that runs `witness`, and all in the list that share it.
 * The workshop is open on its step's stage, and has any watchdog.
 */
bool build_hearing(struct workshop *workshop, const struct own_loop *loop,
                   const struct witnesses *list, const struct witness *witness);

/** Adds the arguments that make that program run `witness`. */
void add_arguments_for(struct strings *arguments, const struct witness *witness,
                       bool is_traced);

/** Gives a testimony to `witness`, and to all in the list that share it. */
void hear_together(const struct own_loop *loop, struct witnesses *list,
                   const struct witness *witness, enum patience patience);

/** Gives every one a testimony. */
void hear_all(const struct own_loop *loop, struct witnesses *list,
              enum patience patience);

/** Hears them in order until one disagrees, and returns that; or NULL. */
const struct witness *first_to_disagree(const struct own_loop *loop,
                                        struct witnesses *list,
                                        enum patience patience);

#endif
