/** @file
 * Chapter 0's loop, as the checker and the witnesses of step 00-a call it. That
 * step's frame.c.in defines both variables.
 */
#ifndef LOOPBOOK_FIRST_LOOP_H
#define LOOPBOOK_FIRST_LOOP_H

/** The learner's functions. */
extern const struct first_loop {
    void (*tick)(void (*callback)(int), int);      /**< next_tick() */
    void (*immediate)(void (*callback)(int), int); /**< set_immediate() */
    void (*timeout)(void (*callback)(int), int,
                    int delay); /**< set_timeout() */
    void (*run)(void);          /**< run_loop() */
    long long (*time)(void);    /**< now() */
} first_loop; /**< They are private to their file, but for this. */

/** Its clock. So that a loop that spins ends, a thousand reads take 1 ms. */
extern struct first_clock {
    long long now;   /**< Moved by sleeps, and by a callback that is slow. */
    long long reads; /**< How often it has been read. */
} first_clock;       /**< There is one. */

#endif
