/** @file
 * What the book's programs share: their flags, and giving up on an error.
 */
#ifndef LOOPBOOK_DEMO_H
#define LOOPBOOK_DEMO_H

#include "core.h"

/** Room for whatever the flags ask for. It must outlive the loop. */
struct demo {
    struct simulation simulation; /**< For `--simulate`. */
    struct trace_printer printer; /**< For `--trace`. */
};

/** Turns the flags into options. Exits on `--help` or an unknown flag. */
struct options demo_options(struct demo *demo, int argc, char **argv);

/** Exits with a message if a call returned an error. */
#define MUST(call) demo_must((call), #call)

/** The body of MUST(). Returns `result` unless it is negative. */
int64_t demo_must(int64_t result, const char *call);

#endif
