/** @file
 * The exercises, as found in the project's folders.
 */
#ifndef LOOPBOOK_LEARN_CATALOG_H
#define LOOPBOOK_LEARN_CATALOG_H

#include "text.h"

#include <stdbool.h>

/** One folder of exercises/. Paths are from the project's root. */
struct exercise {
    char *name;       /**< The folder's name, such as 01-2-timer-ties. */
    char *title;      /**< From its README. */
    char *kind;       /**< From its README: predict, write or fix. */
    char *readme;     /**< The whole README. */
    char *path;       /**< The file that the learner edits. */
    char *solution;   /**< That file, solved. */
    bool is_question; /**< Whether that file is an answer.txt. */
};

/** Every exercise, in the book's order. */
struct catalog {
    struct exercise *exercises; /**< `count` of them. */
    size_t count;               /**< At least one. */
};

/** Moves to the project's root and reads the exercises, or exits. */
void catalog_open(struct catalog *catalog);

/** Frees the exercises. */
void catalog_close(struct catalog *catalog);

/**
 * Finds an exercise by its name, a unique prefix or a path into its folder.
 * Otherwise says what came closest, and returns NULL.
 */
const struct exercise *catalog_find(const struct catalog *catalog,
                                    const char *name);

/** Loads a file, without BOM or carriage returns. A missing one is empty. */
struct text load_clean(const char *path);

/** The same, for a file in an exercise's folder. */
struct text exercise_file(const struct exercise *exercise, const char *file);

/** Whether an exercise's folder has this file. */
bool exercise_has(const struct exercise *exercise, const char *file);

/** Returns the name of the puzzle that a question shows, or NULL. */
const char *exercise_puzzle(const struct exercise *exercise);

/** Returns a new path in the folder for what can be made again. */
char *state_path(const char *name, const char *suffix);

#endif
