/** @file
 * The secrets with which the harness vouches for its report. See report.h.
 */
#ifndef LOOPBOOK_SEALS_H
#define LOOPBOOK_SEALS_H

#include <inttypes.h>

/** The file that holds them, each as a `uint64_t`, until the harness starts. */
#define SEALS_FILE "seals"

/** How one is written in the report. */
#define SEAL_FORMAT "%016" PRIx64

/** A scenario's seal has the scenario's number, from 1. */
enum {
    FINAL_SEAL = 0, /**< This one says that every scenario has run. */
    SEALS = 1000    /**< How many there are. */
};

#endif
