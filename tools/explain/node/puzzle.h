/** @file
 * A puzzle: its text, its code, and the files that it reads.
 */
#ifndef EXPLAIN_PUZZLE_H
#define EXPLAIN_PUZZLE_H

#include "machine/vm.h"

/** How to take a puzzle. All zeros runs it in Node, with no disk. */
struct setting {
    bool is_module;  /**< It is an ES module. */
    bool is_script;  /**< It is not. With neither, its text decides. */
    bool in_browser; /**< It runs in a page. */
    bool has_disk;   /**< It may read real files that are near it. */
    bool
        has_flags; /**< Its user has a command line, so hints may name flags. */
    bool is_live;  /**< Node itself runs it. */
    bool assumes_files; /**< Any file that it reads is there. */
};

/** What a path names. It is looked up once, so that every run sees the same. */
struct disk_file {
    const char *path;  /**< As the puzzle wrote it. */
    const char *bytes; /**< A regular file's contents; otherwise NULL. */
    size_t size;       /**< What `stat` gives as its size. */
    bool exists;       /**< It is a regular file or a directory. */
    bool is_elsewhere; /**< Node would find it only from the puzzle's folder. */
    bool is_assumed;   /**< It is not here, and its contents are made up. */
    struct disk_file *older; /**< The one that was looked up before. */
};

/** What all the runs of a puzzle share. End with puzzle_free(). */
struct puzzle {
    struct arena arena;     /**< Holds the tree and the code. */
    struct setting setting; /**< How it was taken; `is_module` is the result. */
    const char *given_name; /**< Its name, as the system has it. */
    const char *name;       /**< What messages call it. */
    const char *path;       /**< Its absolute path. */
    const char *directory;  /**< The working directory. */
    const char *bytes;      /**< Its contents, as they are on disk. */
    size_t size;            /**< How many bytes those are. */
    const char *source;     /**< The same as a string, with plain line ends. */
    const struct code *code;  /**< Its code, or NULL if it was refused. */
    struct refusal refusal;   /**< Why it was. */
    struct own_code own_code; /**< The built-ins that its runs have needed. */
    struct disk_file *files;  /**< What it has looked for, newest first. */
    struct names read;        /**< The real files among those, less itself. */
    /** If set, a script runs what this returns, which may call top_level(). */
    js_value (*driver)(struct vm *vm);
};

/** Compiles a puzzle. Returns false if it is refused. */
bool puzzle_load(struct puzzle *puzzle, const char *name, const char *bytes,
                 size_t size, struct setting setting);

/** Adds a copy of `name` to the real files that were read, if it is new. */
void note_reading(struct puzzle *puzzle, const char *name);

/** Frees a puzzle. */
void puzzle_free(struct puzzle *puzzle);

#endif
