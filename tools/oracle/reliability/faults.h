/** @file
 * Makes the library's allocations and system calls fail, and counts what it
 * holds.
 */
#ifndef LOOPBOOK_FAULTS_H
#define LOOPBOOK_FAULTS_H

#include <stdbool.h>

/** What is to go wrong. */
enum fault {
    FAULT_NONE,        /**< Nothing. */
    FAULT_ALLOCATION,  /**< One allocation fails. */
    FAULT_SYSTEM_CALL, /**< One system call fails, with ENOMEM. */
    FAULT_EINTR        /**< Half the calls that can be interrupted are. */
};

/** Plans a fault. If it is a single failure, `skipped` chances come first. */
void fault_plan(enum fault fault, long skipped);

/** Ends the plan, and returns how many faults it caused. */
long fault_end(void);

/** Returns how many blocks are allocated and not freed. */
long live_blocks(void);

/** Returns how many of the first 256 descriptors are open. */
int open_descriptors(void);

#endif
