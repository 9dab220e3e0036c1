/** @file
 * A checker's scenarios, as its harness lists them.
 */
#ifndef LOOPBOOK_LEARN_SCENARIOS_H
#define LOOPBOOK_LEARN_SCENARIOS_H

#include "catalog.h"

/**
 * Returns the name of each scenario's function, in order; or none, if the stub
 * cannot be built. It is built only once for each version of the checker.
 */
struct strings list_scenarios(const struct exercise *exercise);

/** Returns which scenario, from 1, shows the example; for a question, 0. */
int example_scenario(const struct exercise *exercise);

#endif
