/** @file
 * The exercises, as found in the project's folders.
 */
#ifndef LOOPBOOK_LEARN_CATALOG_H
#define LOOPBOOK_LEARN_CATALOG_H

#include "places.h"

/** How much of an exercise's name is its number. */
enum {
    NUMBER_LENGTH = sizeof "01-1" - 1
};

/** One folder of exercises/. A relative path is from the learner's folder. */
struct exercise {
    char *name;       /**< The folder's name, such as 01-2-timer-ties. */
    char *title;      /**< From its README. */
    char *kind;       /**< From its README: build, predict, and so on. */
    char *difficulty; /**< From its README: easy, medium or hard. */
    char *time;       /**< From its README, such as "20 minutes". */
    char *readme;     /**< The whole README. */
    char *folder;     /**< Where its task, checker and key are. */
    char *file;       /**< The name of the file that the learner edits. */
    char *path;       /**< That file. */
    char *solution;   /**< That file, solved. A step's is in chapters/. */
    char *reasoning;  /**< The page that explains a step's solution, or NULL. */
    char *stage;      /**< The stage that it is graded on. */
    bool is_question; /**< Whether its file is an answer.txt. */
    bool is_incident; /**< Whether its file is an exercise.js. */
    bool is_step;     /**< Whether its file is a part of the loop. */
};

/** Whose checkers and solutions count, when LOOPBOOK_ROOT is set. */
enum keys {
    BOOKS_KEYS, /**< The book's own, for every exercise that it has. */
    ROOTS_KEYS  /**< Those in that folder, where someone is writing them. */
};

/** Every exercise, in the book's order. */
struct catalog {
    struct exercise *exercises; /**< `count` of them. */
    size_t count;               /**< At least one. */
};

/** Reads the exercises, or exits. Call enter_root() first. */
void catalog_open(struct catalog *catalog, enum keys keys);

/** Frees the exercises. */
void catalog_close(struct catalog *catalog);

/**
 * Finds an exercise by its name, a unique prefix or a path into its folder.
 * Otherwise says what came closest, and returns NULL.
 */
const struct exercise *catalog_find(const struct catalog *catalog,
                                    const char *name);

/** Returns the number that begins an exercise's or a chapter's name. */
int chapter_of(const char *name);

/** Whether it is chapter 0's step, which is a whole program and no layer. */
static inline bool stands_alone(const struct exercise *exercise)
{
    return exercise->is_step && chapter_of(exercise->name) == 0;
}

/** Loads a file in an exercise's folder, as load_clean() does. */
struct text exercise_file(const struct exercise *exercise, const char *file);

/** Whether an exercise's folder has this file. */
bool exercise_has(const struct exercise *exercise, const char *file);

/** Returns the name of the puzzle that a question shows, or NULL. */
const char *exercise_puzzle(const struct exercise *exercise);

#endif
