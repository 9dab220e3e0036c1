/** @file
 * Where each symbol is defined, as a given chapter sees it. A name such as
 * `loop_run` has several definitions, and the newest so far is the right one.
 */
#ifndef LOOPBOOK_SITE_DEFINITIONS_H
#define LOOPBOOK_SITE_DEFINITIONS_H

#include "site.h"

/** One definition in one of the chapters' files. */
struct definition {
    char *name;       /**< Owned. */
    char *comment;    /**< What stands above it, as plain words. Owned. */
    const char *path; /**< One of the site's `sources`. */
    size_t line;      /**< From 1. */
    bool is_tag;      /**< Whether it is a struct or an enum. */
    bool has_body;    /**< Otherwise it is a macro or a declaration. */
    bool is_contract; /**< Whether it is a header's function or struct. */
    bool is_private;  /**< Whether only its own file can use it. */
};

/** Who is looking for a symbol. */
struct viewpoint {
    const char *path; /**< The file that uses it, or NULL for prose. */
    int chapter;      /**< The last chapter in sight; NO_CHAPTER sees all. */
};

/** Fills the site's `chapters`, `sources` and `definitions`, and wants a page
 * for each library file. */
void read_definitions(struct site *site);

/** Frees the definitions. */
void free_definitions(struct site *site);

/** Returns the definition that `name` means from there, or NULL. */
const struct definition *find_definition(const struct site *site,
                                         struct viewpoint viewpoint,
                                         const char *name, size_t length,
                                         bool is_tag);

/** Returns the header's entry that documents a definition there, or NULL. */
const struct definition *find_contract(const struct site *site,
                                       const struct definition *definition,
                                       int chapter);

/** Returns the newest library file called `name` up to a chapter, or NULL. */
const char *find_source(const struct site *site, const char *name, int chapter);

/** Whether a source is in a chapter's own folder, and so not a sample. */
bool is_library_file(const char *path);

#endif
