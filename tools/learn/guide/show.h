/** @file
 * Prints tasks, verdicts, hints and progress.
 */
#ifndef LOOPBOOK_LEARN_SHOW_H
#define LOOPBOOK_LEARN_SHOW_H

#include "catalog.h"
#include "verdict.h"

/**
 * Notes how the program was started, so that the commands that it prints work
 * from there. Call it after enter_root().
 */
void show_init(const char *program);

/** Appends a word, quoted if need be so that a shell takes it as it is. */
void add_shell_word(struct text *text, const char *word);

/** Appends words as a series: "a, b and c". */
void add_series(struct text *text, const struct strings *words);

/** Returns what the learner types to run this program. */
const char *own_command(void);

/** Returns a new string: a path as the learner would type it. */
char *path_as_typed(const char *path);

/** Prints that. */
void show_path(const char *path);

/** Prints a bar, and how many exercises are solved. */
void show_progress(const struct catalog *catalog);

/** Prints where its task is, the section to read and the file to edit. */
void show_whereabouts(const struct exercise *exercise);

/** Prints a step's first witness, an exercise's task, and then those. */
void show_task(const struct exercise *exercise);

/** Says on standard error why `subject` failed, and returns an exit code. */
int show_trouble(const char *subject, const struct verdict *verdict);

/** Prints a verdict and, unless it is a pass, the file to edit. */
void show_verdict(const struct exercise *exercise,
                  const struct verdict *verdict);

/** Counts an exercise's hints. */
int count_hints(const struct exercise *exercise);

/** Allows one more hint, if there is one. Returns how many are allowed. */
int take_hint(const struct exercise *exercise);

/** Prints the first `count` hints. */
void show_hints(const struct exercise *exercise, int count);

/** Prints the solution with its reasoning. Returns whether there is one. */
bool show_solution(const struct exercise *exercise);

/** Prints the closing words, for when nothing is left to solve. */
void show_all_solved(void);

#endif
