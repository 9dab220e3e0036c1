/** @file
 * Where things are: the learner's folder, the book's, and what is stored.
 */
#ifndef LOOPBOOK_LEARN_PLACES_H
#define LOOPBOOK_LEARN_PLACES_H

#include "layers.h"

#include <stdint.h>

/** The name of the stage that is the finished library. */
#define FINAL_STAGE "final"

/**
 * Moves to the learner's folder, or exits. It also exits if `program`, which is
 * argv[0], belongs to a copy of the folder that it was built in.
 */
void enter_root(const char *program);

/** Returns the folder that the program was started in. */
const char *starting_folder(void);

/** Returns a new path that still means what `typed` meant at the start. */
char *typed_path(const char *typed);

/** Returns a new path in the folder for this learner's hints and settings. */
char *state_path(const char *name, const char *suffix);

/** Returns a new path for what was made from inputs whose digest is `key`. */
char *cache_path(uint64_t key, const char *suffix);

/** Returns a new path: a `file` on a stage, or with "" the stage's folder. */
char *stage_path(const char *stage, const char *file);

/** Finds a program as a shell would. Returns its new, real path, or NULL. */
char *locate_program(const char *program);

/** Adds, in order, the paths in `folder` that match a shell's `pattern`. */
void find_paths(struct strings *paths, const char *folder, const char *pattern);

/** Returns a new string: the name of the folder that holds `path`. */
char *parent_name(const char *path);

/** Returns a new path: the folder that many `levels` above `path`. */
char *folder_of(const char *path, int levels);

/** Returns a new path that means, from any folder, what `path` means here. */
char *whole_path(const char *path);

/** Whether `path` really lies in or is `folder`, once links are followed. */
bool is_within(const char *path, const char *folder);

/** Whether two paths lead to one file or folder. */
bool is_same_file(const char *one, const char *other);

/** Whether there is anything at `path`. */
bool exists(const char *path);

/** Loads a file, without BOM or carriage returns. A missing one is empty. */
struct text load_clean(const char *path);

/**
 * Loads, as load_clean() does, a file that may be a trap: a link, a pipe, or
 * huge. Returns NULL, or what is wrong with it.
 */
const char *load_plain(struct text *text, const char *path);

/** Saves a string as text_save() saves a text. */
int save_string(const char *string, const char *path);

/** The same, for the bytes of the file `from`. */
int save_copy(const char *from, const char *path);

/** Removes a folder and all that is in it. */
void remove_folder(const char *path);

#endif
