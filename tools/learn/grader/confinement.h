/** @file
 * Keeps students' code, and the tools that read it, from the teacher's files.
 */
#ifndef LOOPBOOK_LEARN_CONFINEMENT_H
#define LOOPBOOK_LEARN_CONFINEMENT_H

#include "child.h"
#include "string_list.h"

/**
 * Makes child_run_confined() confine from now on, in this process and those
 * forked from it. Returns NULL, or else why this system cannot.
 */
const char *confinement_begin(void);

/** Whether confinement_begin() has succeeded. */
bool is_confining(void);

/** Whether `path` is among the system's files, which confined code can read. */
bool is_open_to_all(const char *path);

/**
 * Runs a program as child_run() does. After confinement_begin(), it can read
 * only the system's programs and libraries and the files and folders in
 * `readable`, and write only in `scratch`. It then inherits no descriptor, and
 * has no variable but those in `options`, a plain PATH and TMPDIR.
 */
int child_run_confined(struct child *child, const char *const argv[],
                       struct child_options options, const char *scratch,
                       const struct strings *readable);

#endif
