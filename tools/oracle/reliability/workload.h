/** @file
 * A little of everything, written to survive any error.
 */
#ifndef LOOPBOOK_WORKLOAD_H
#define LOOPBOOK_WORKLOAD_H

#include "runtime.h"

/**
 * Runs the workload to its end, and returns how many errors it was told of.
 *
 * Checks that whatever was accepted calls back once, and that nothing else
 * does. If there was no error, every byte must have arrived.
 */
int run_workload(struct runtime *runtime);

#endif
