/** @file
 * What an exercise's checker.c needs. The harness behind it owns main().
 *
 * Scenarios run in order, and the first unmet expectation ends the run.
 */
#ifndef LOOPBOOK_CHECKER_H
#define LOOPBOOK_CHECKER_H

#include "core.h"

#include <string.h>

/** One situation that the learner's code is put in. */
struct scenario {
    void (*run)(void); /**< Sets it up and states what it expects. */
    const char *rule;  /**< What must hold, without giving away how. */
    const char *story; /**< What the scenario does, in a few words. */
};

/** The checker defines these, and ends them with `{0}`. */
extern const struct scenario scenarios[];

/** What the harness has seen of the current scenario. */
struct observed {
    struct simulation simulation; /**< The clock; a scenario may move it. */
    int waits;                    /**< How many waits were traced. */
    int last_timeout;             /**< The timeout of the latest. */
};

/** It is reset before each scenario. */
extern struct observed observed;

/** Returns options for the simulated clock, with output and waits observed. */
struct options simulated(void);

/** Adds a line to the output, as print_line() would, but needs no loop. */
__attribute__((format(printf, 1, 2))) void note(const char *format, ...);

/**
 * Expects these lines since the last look at the output. Join them with " | ",
 * or with plain spaces if each is one word.
 */
void expect_output(const char *expected);

/** Expects the lines of the exercise's expected.txt. */
void expect_example(void);

/** Expects a number. `what` names it for the learner. */
void expect_number(const char *what, int64_t actual, int64_t expected);

/** Has any failure from now on lead with this program; or with "", none. */
void show_program(const char *javascript);

/** Expects a string. */
void expect_text(const char *actual, const char *expected);

/** Fails, saying what was expected and what came instead. */
_Noreturn void fail(const char *expected, const char *got);

/** Fails in the same way unless `condition` holds. */
static inline void expect(bool condition, const char *expected, const char *got)
{
    if (!condition) {
        fail(expected, got);
    }
}

/** Fails if a call returns a negative number. */
#define OK(call) expect_success((call), #call)

/** The body of OK(). Returns `result`. */
int64_t expect_success(int64_t result, const char *call);

/**
 * Fills memory as a new block from malloc() is filled. Use it on whatever the
 * learner's code must set up, so that a member that it forgets is not 0 by
 * luck.
 */
static inline void scribble(void *memory, size_t size)
{
    memset(memory, 0xBE, size);
}

/** Returns a number below `limit`. Each scenario gets the same sequence. */
uint32_t random_below(uint32_t limit);

#endif
