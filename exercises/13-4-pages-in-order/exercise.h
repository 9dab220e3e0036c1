#ifndef EXERCISE_H
#define EXERCISE_H

#include "runtime.h"

/** The most pages that a book can have. */
#define MOST_PAGES 8

/** Reads up to MOST_PAGES files at once, and prints them in the given order. */
void print_pages(struct runtime *runtime, const char *const paths[],
                 size_t count);

#endif
