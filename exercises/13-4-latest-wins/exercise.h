#ifndef EXERCISE_H
#define EXERCISE_H

#include "runtime.h"

/** Shows one file at a time. It outlives its reads. */
struct preview {
    unsigned selections; /**< Yours to use. */
};

/** Reads a file, and prints it unless a later selection has been made. */
void preview_select(struct runtime *runtime, struct preview *preview,
                    const char *path);

#endif
