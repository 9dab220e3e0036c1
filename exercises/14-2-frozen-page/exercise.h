#ifndef EXERCISE_H
#define EXERCISE_H

#include "browser.h"

/** Arranges for the next slice of a job to run. Returns 0 or an error. */
int continue_later(struct browser *browser, struct task task);

#endif
