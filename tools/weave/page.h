/** @file
 * The Markdown file being woven, and the problems found in it.
 */
#ifndef LOOPBOOK_WEAVE_PAGE_H
#define LOOPBOOK_WEAVE_PAGE_H

#include "markdown.h"

/** One file at work. */
struct page {
    const char *root;         /**< The project's folder, as a real path. */
    const char *bin;          /**< Where the programs are, as a real path. */
    const char *path;         /**< The file, as the user named it. */
    struct text folder;       /**< What its links are relative to. */
    bool is_draft;            /**< Outside the project: a part of the book. */
    struct markdown markdown; /**< Its contents. */
    size_t line;              /**< The index of the line being looked at. */
    int problems;             /**< How many have been reported. */
};

/** Reports a problem at the current line. Returns false, for brevity. */
__attribute__((format(printf, 2, 3))) bool complain(struct page *page,
                                                    const char *format, ...);

/** Appends a file named from the root, or complains and returns false. */
bool load_project_file(struct page *page, struct text *text, const char *path);

/** Appends a link from this page to a path named from the root. */
void add_link(const struct page *page, struct text *text, const char *label,
              const char *path);

#endif
