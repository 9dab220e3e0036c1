/** @file
 * Sends a file's calls elsewhere, with macros put in front of it: to a
 * checker's stand-ins, and to the leak counter where there is no LeakSanitizer.
 */
#ifndef LOOPBOOK_LEARN_PRELUDE_H
#define LOOPBOOK_LEARN_PRELUDE_H

#include "units.h"

/** Adds each NAME for which `checker` has a `__wrap_NAME`. */
void list_stand_ins(struct strings *names, const char *checker);

/**
 * Writes the unit's `prelude`, which is often empty. Its includes must be
 * known. As with a linker's `--wrap`, the file that defines a function goes on
 * calling its own.
 */
void write_prelude(struct workshop *workshop, struct unit *unit);

#endif
