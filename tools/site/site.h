/** @file
 * The site being made, and its pages.
 */
#ifndef LOOPBOOK_SITE_SITE_H
#define LOOPBOOK_SITE_SITE_H

#include "markdown.h"

/** One `##` part of the book, or the front page. */
struct part {
    size_t first;     /**< The index of its heading's line. */
    size_t end;       /**< The index after its last line. */
    int chapter;      /**< Its number, or 0 if it is no chapter. */
    struct text path; /**< Its page, from the site's root. */
};

/** Everything that the pages share. */
struct site {
    const char *root;               /**< The project's folder. */
    const char *bin;                /**< Where its programs are. */
    const char *output;             /**< The site's folder. */
    struct text scratch;            /**< Doxygen's folder. */
    struct text shell;              /**< What surrounds every page. */
    struct markdown book;           /**< book.md. */
    struct part *parts;             /**< The front page comes first. */
    size_t part_count;              /**< How many there are. */
    struct strings chapters;        /**< The chapters' folder names. */
    struct strings sources;         /**< Their C files, from the root. */
    struct definition *definitions; /**< What those define. */
    size_t definition_count;        /**< How many there are. */
    struct strings wanted;          /**< Project files that a page links to. */
    struct page *drafts;            /**< Pages that wait for Doxygen. */
    struct text search_index;       /**< The entries so far. */
    int problems;                   /**< How many have been reported. */
};

/** One HTML page. Make it with page_new(); page_publish() frees it. */
struct page {
    struct site *site;    /**< What it is part of. */
    struct text path;     /**< From the site's root. */
    struct text title;    /**< Plain text. */
    struct text folder;   /**< What its Markdown's links are relative to. */
    int chapter;          /**< Whose symbols it sees; 0 means the last's. */
    const char *style;    /**< The class of its `main` element. */
    struct text body;     /**< Markdown for Doxygen, and later HTML. */
    struct text sections; /**< List items that link to its headings. */
    struct strings held;  /**< HTML that is kept from Doxygen; see hold(). */
    struct page *next;    /**< The next draft. */
};

/** Reports a problem. The rest of the site is still made. */
__attribute__((format(printf, 2, 3))) void report(struct site *site,
                                                  const char *format, ...);

/** Appends the file `folder`/`path`, or reports why not. */
bool load(struct site *site, struct text *text, const char *folder,
          const char *path);

/** Writes the file `folder`/`path` and its folders, or reports why not. */
void save(struct site *site, const struct text *text, const char *folder,
          const char *path);

/** Returns what follows the last slash of a path. */
const char *base_name(const char *path);

/** Returns N for a path in `chapters/N-`, `exercises/N-`..., and else 0. */
int chapter_of(const char *path);

/** Replaces each `from` in `text` by `to`. */
void replace_all(struct text *text, const char *from, const char *to);

/** Appends `length` bytes so that HTML takes them as text. */
void add_escaped_bytes(struct text *html, const char *bytes, size_t length);

/** Appends a string so that HTML takes it as text. */
void add_escaped(struct text *html, const char *string);

#endif
