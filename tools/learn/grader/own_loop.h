/** @file
 * The learner's loop: the book's layers, with each file of theirs in place of
 * its chapter's.
 */
#ifndef LOOPBOOK_LEARN_OWN_LOOP_H
#define LOOPBOOK_LEARN_OWN_LOOP_H

#include "breakdown.h"
#include "programs.h"

/** The file that chooses the backend. */
#define BACKEND_CHOOSER "backend_default.c"

/** One file that the learner has written. */
struct piece {
    const struct exercise *step; /**< The step that it is for. */
    struct text source;          /**< The file. */
    bool has_passed;             /**< Whether it is known to pass its checks. */
    bool is_left_out;            /**< Set to try the book's in its place. */
};

/** Start with `{0}`, end with own_loop_free(). */
struct own_loop {
    struct piece *pieces; /**< At most one for each step. */
    size_t count;         /**< How many there are. */
};

/** Makes a copy of `source` the step's piece, in place of any. Returns it. */
struct piece *own_loop_put(struct own_loop *loop, const struct exercise *step,
                           const char *source);

/** Returns a copy, which is freed by itself. */
struct own_loop own_loop_copy(const struct own_loop *loop);

/** Whether it has a piece for that step. */
bool own_loop_has(const struct own_loop *loop, const struct exercise *step);

/** Returns the names of the chapters that have a stage, in order. */
struct strings list_stages(void);

/** Whether a stage has a step's file, and not an older or a newer one. */
bool is_on_stage(const struct exercise *step, const char *stage);

/** Whether a piece is a part of the learner's loop on a stage. */
bool runs_on(const struct piece *piece, const char *stage);

/** Adds the names of the learner's files on a stage. */
void list_own_files(struct strings *names, const struct own_loop *loop,
                    const char *stage);

/**
 * Returns a ::BACKEND_CHOOSER that picks the learner's poll(2) backend, or
 * nothing if they have not written one.
 */
struct text own_backend_chooser(const struct own_loop *loop, const char *stage);

/** Links the loop with the workshop's files, which are on that `stage`. */
bool own_loop_build(const struct own_loop *loop, struct workshop *workshop,
                    const char *stage);

/** Builds `explain`. The workshop is open on the finished library. */
bool own_loop_build_explain(const struct own_loop *loop,
                            struct workshop *workshop);

/** Frees the pieces. */
void own_loop_free(struct own_loop *loop);

#endif
