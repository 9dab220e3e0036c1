/** @file
 * The tool as a library, for its command and for the site's playground.
 */
#ifndef EXPLAIN_H
#define EXPLAIN_H

#include "report/report.h"

/** The exit code for a misuse, a refusal or a limit. */
enum {
    REFUSED = 125
};

/** What to print. */
enum mode {
    MODE_REPORT,
    MODE_PLAIN,
    MODE_ORDERS,
    MODE_JSON,
    MODE_HTML,
    MODE_CHECK,
    MODE_TRACE
};

/** What the options ask for. Begin with all zeros, and a `stall` of -1. */
struct question {
    enum mode mode;         /**< What to print. */
    struct setting setting; /**< How to take the puzzle. */
    long stall;             /**< The stall budget in ms, or -1 for the usual. */
    long order;             /**< Which order, from 1; or 0 if none was named. */
    bool is_once;           /**< One run, with no vote, is all that it wants. */
};

/**
 * Takes the option at `**words`, and steps over its value if it has one.
 * Returns NULL, or what is wrong with it.
 */
const char *take_option(struct question *question, char ***words);

/** Takes options with spaces between. Returns NULL, or what is wrong. */
const char *take_flags(struct page *page, struct question *question,
                       const char *flags);

/**
 * Searches as far as the question needs, and says which orders to show and what
 * went wrong. The survey is set up, and must be freed, if the result has one.
 */
struct selection investigate(struct page *page, struct puzzle *puzzle,
                             const struct question *question,
                             struct survey *survey);

/**
 * Returns the recording of `source`, as `explain --json` prints it; the caller
 * frees it. `flags` holds options, with spaces between. A bad one is reported
 * as a refusal. It touches no file, clock or signal, and keeps nothing.
 */
char *explain_json(const char *source, const char *flags);

#endif
