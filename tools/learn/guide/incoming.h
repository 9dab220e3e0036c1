/** @file
 * The files that an update changes. They are laid out in a folder of their own,
 * and then each is renamed into place, unless the learner has edited it.
 *
 * At any moment a file is wholly old or wholly new, and either will do for a
 * start. So doing it all again finishes an update that was cut short.
 */
#ifndef LOOPBOOK_LEARN_INCOMING_H
#define LOOPBOOK_LEARN_INCOMING_H

#include "string_list.h"

/** The commits of one update. */
enum commit {
    HEAD,     /**< Where the learner is. */
    UPSTREAM, /**< The newer book. */
    BASE,     /**< The book that the learner has. */
    TARGET,   /**< Where the learner will be: the first two, merged. */
    COMMITS   /**< How many there are. */
};

/** Set the first three members and zero the rest. End with incoming_free(). */
struct incoming {
    char *const *commits;          /**< Their names, by ::commit. */
    const struct strings *answers; /**< The names of files that one edits. */
    const char *folder;            /**< An empty one, by its whole path. */
    struct strings paths;          /**< The files that change. */
    struct strings
        renames;       /**< For each task that moves: how alike, from, to. */
    struct text news;  /**< A line for each of those that is work. */
    struct text index; /**< The path of git's index. */
};

/** Whether a path is an exercise's file that has one of these names. */
bool is_answer(const struct strings *answers, const char *path);

/**
 * Lays the files out, and changes nothing else. Returns false, having said why,
 * if it cannot, or if a change of the learner's is in the way.
 */
bool incoming_prepare(struct incoming *incoming);

/** Moves them in, and has git follow. Returns false, having said why, if not.
 */
bool incoming_install(struct incoming *incoming);

/** Frees the lists. */
void incoming_free(struct incoming *incoming);

#endif
