/** @file
 * One loop's run, as it is being recorded.
 */
#ifndef LOOPBOOK_SITE_RECORDING_H
#define LOOPBOOK_SITE_RECORDING_H

#include "calls.h"
#include "core.h"
#include "text.h"

enum {
    MOST_ITEMS = 1000, /**< A step-through is for a short run. */
    LONGEST_NAME = 60
};

/** A handle, a part of one, or a task. Its place in `items` is its id. */
struct item {
    const void *subject;     /**< The address by which the trace knows it. */
    const void *owner;       /**< What it is a part of; NULL for a task. */
    char name[LONGEST_NAME]; /**< Empty if it has none, and is not shown. */
    const char *queue;       /**< Where it waits, or NULL. */
    uint64_t due;            /**< Its deadline there, in the run's ms, or 0. */
    int line;                /**< Of the call that first queued it, or 0. */
};

/** What has happened so far. */
struct run {
    const struct core *core;       /**< The loop's. */
    uint64_t origin;               /**< The time that is shown as 0. */
    struct item items[MOST_ITEMS]; /**< Oldest first. */
    size_t item_count;             /**< How many there are. */
    size_t step_count;             /**< How many steps are written. */
    struct text steps;             /**< As JSON, without brackets. */
    struct text output;            /**< Likewise. */
    struct text rows;              /**< The steps again, as a table's rows. */
};

/** One step, as tools/explain/recording.md describes it. */
struct step {
    const char *kind;              /**< Such as "add". */
    const struct item *item;       /**< What joins, runs or leaves, or NULL. */
    const char *queue;             /**< Where. */
    const struct item *running;    /**< The running callback, or NULL. */
    const struct open_call *calls; /**< The program's, innermost first. */
    const struct open_call *below; /**< The first of those to leave out. */
    const char *printed;           /**< The line of a print, or NULL. */
    struct text why;               /**< One sentence. */
};

/** Whether an item is waiting in a queue. */
bool waits_in(const struct item *item, const char *queue);

/** Returns the nameless timer that is due first, or NULL: the timeouts' own. */
const struct item *hidden_timer(const struct run *run);

/** Says why a trace event happened, before the items have moved for it. */
void describe(const struct run *run, struct step *step,
              const struct trace_event *event);

/** Adds a step, after the items have moved for it. */
void write_step(struct run *run, const struct step *step);

/** Prints the recording of some runs, and their tables. Returns 0 or 1. */
int print_runs(struct run *const *runs, size_t count, int exit_code);

#endif
