/** @file
 * The site being made, and its pages.
 */
#ifndef LOOPBOOK_SITE_SITE_H
#define LOOPBOOK_SITE_SITE_H

#include "child.h"
#include "layers.h"
#include "markdown.h"
#include "markup.h"

enum {
    EXPLAIN_REFUSED = 125, /**< `explain` exits so when it cannot run a file. */
    BROWSER_CHAPTER = 14   /**< The one whose scripts are a web page's. */
};

/** What stands under one `#` or `##` heading of the book. */
struct part {
    size_t first;     /**< The index of its heading's line. */
    size_t end;       /**< The index after its last line. */
    int chapter;      /**< Its number, or NO_CHAPTER. */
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
    struct strings chapters;        /**< The layers' folders, oldest first. */
    struct strings sources;         /**< Their C files, from the root. */
    struct definition *definitions; /**< What those define. */
    size_t definition_count;        /**< How many there are. */
    struct strings answers;         /**< Those that answer a build step. */
    struct strings wanted;          /**< Project files that a page links to. */
    struct page *drafts;            /**< Pages that wait for Doxygen. */
    struct text search_index;       /**< The entries so far. */
    struct text examples; /**< The playground's, as `option` elements. */
    bool has_engine;      /**< Whether the desks can work. */
    int problems;         /**< How many have been reported. */
};

/** One HTML page. Make it with page_new(); page_publish() frees it. */
struct page {
    struct site *site;    /**< What it is part of. */
    struct text path;     /**< From the site's root. */
    struct text title;    /**< Plain text. */
    struct text folder;   /**< What its Markdown's links are relative to. */
    int chapter;          /**< Whose symbols it sees; NO_CHAPTER sees all. */
    const char *style;    /**< The class of its `main` element. */
    struct text body;     /**< Markdown for Doxygen, and later HTML. */
    struct text sections; /**< List items that link to its headings. */
    struct text turns; /**< Links to the pages round it, if it has its own. */
    bool has_player;   /**< Whether it has had a step-through yet. */
    struct strings withheld; /**< Answers not to link to; see spoilers.h. */
    struct strings held;     /**< HTML that is kept from Doxygen; see hold(). */
    struct page *next;       /**< The next draft. */
};

/** Reports a problem. The rest of the site is still made. */
__attribute__((format(printf, 2, 3))) void report(struct site *site,
                                                  const char *format, ...);

/** Appends the file `folder`/`path`, or reports why not. */
bool load(struct site *site, struct text *text, const char *folder,
          const char *path);

/** As load(), for a text file of the project, however it was saved. */
bool load_project_text(struct site *site, struct text *text, const char *path);

/** Writes the file `folder`/`path` and its folders, or reports why not. */
void save(struct site *site, const struct text *text, const char *folder,
          const char *path);

/** Whether the project has a file or a folder at `path`. */
bool project_has(const struct site *site, const char *path);

/**
 * Runs `words[0]` from the programs' folder, with the other words, up to NULL.
 * Returns its exit code, or -1. The caller frees `child` either way.
 */
int run_program(const struct site *site, struct child *child,
                const char *const *words);

/** Replaces each `from` in `text` by `to`. */
void replace_all(struct text *text, const char *from, const char *to);

#endif
