/** @file
 * What the tool says about a puzzle.
 */
#ifndef EXPLAIN_REPORT_H
#define EXPLAIN_REPORT_H

#include "search/survey.h"

#include <stdio.h>

enum {
    APPENDIX_C = 21, /**< For cite(): it follows the last chapter. */
    LONGEST_LINE =
        1000,       /**< The most units of a line that a recording keeps. */
    MOST_ORDERS = 8 /**< How many a report or a recording shows. */
};

/** Something to say besides the table. */
struct note {
    int line;         /**< The line that it is about, or 0. */
    const char *text; /**< One or more sentences. */
};

/** Somewhere to write, in lines that fit a terminal. Set only `file`. */
struct page {
    FILE *file;         /**< Where it goes. */
    struct arena arena; /**< For sentences. The owner frees it. */
    unsigned chapters;  /**< One bit for each chapter that was cited. */
    unsigned taught;    /**< One bit for each rule that was given. */
    struct {
        struct note *items;     /**< In the order in which to say them. */
        size_t count, capacity; /**< As for APPEND(). */
    } notes;                    /**< What gather_notes() last found. */
};

/** Returns what printf() would print. It lasts as long as the page. */
#define SAY(page, ...) arena_printf(&(page)->arena, __VA_ARGS__)

/** Writes one of the machine's strings, as UTF-8. */
void write_text(FILE *file, const char *text);

/** Writes `margin`, then some text, folded and indented to match. */
void write_folded(struct page *page, const char *margin, const char *text);

/** Returns "(chapter N)", and remembers that it was cited. */
const char *cite(struct page *page, int chapter);

/** Returns a text with its first letter in upper case. */
const char *capital(struct page *page, const char *text);

/** Returns up to `most` lines of an output, joined by " | ". */
const char *join_lines(struct page *page, const char *output, size_t most);

/** Returns an output on one line, from just before it parts from `usual`. */
const char *abridge(struct page *page, const char *output, const char *usual);

/** Returns what kind of callback it is, such as "timeout". */
const char *noun_of(const struct cause *cause);

/** Returns a callback as a noun, such as "the timeout from line 3". */
const char *name_callback(struct page *page, const struct cause *cause);

/** Returns what a promise job does, such as "passes on a result". */
const char *describe_job(struct page *page, const struct cause *job);

/** Returns why a callback's prints came when they did. Rules are given once. */
const char *reason_for(struct page *page, const struct run *run,
                       const struct print *first, const struct print *last);

/** The same, without the silent microtasks that let another print get ahead. */
const char *brief_reason_for(struct page *page, const struct run *run,
                             const struct print *first,
                             const struct print *last);

/** Returns what tells a callback from others of its line, or NULL if nothing.
 */
const char *mark_of(struct page *page, const struct run *run,
                    const struct cause *item);

/** Returns the last step of a kind that is about `item`, up to `from`; or NULL.
 */
const struct step *find_step(const struct run *run, const struct step *from,
                             enum step_kind kind, const struct cause *item);

/** Returns a request whose answer this timeout's run did not wait for, or NULL.
 */
const struct cause *find_unheard(const struct run *run,
                                 const struct step *step);

/** Returns one sentence on a step of the recording. */
const char *tell_step(struct page *page, const struct run *run,
                      const struct step *step);

/** Returns why a run was refused: one line, and perhaps some paragraphs. */
const char *tell_refusal(struct page *page, const struct run *run);

/** Returns a refusal, if it is one, with a last line on `explain --live`. */
struct refusal suggest_live(struct page *page, const struct puzzle *puzzle,
                            struct refusal refusal);

/** Returns why the search for other orders did not finish, in the same form. */
struct refusal tell_failure(struct page *page, const struct survey *survey);

/** Returns whether the order is certain, and if not how likely, and why. */
const char *tell_verdict(struct page *page, const struct survey *survey);

/** Returns what an order needs: "if ...", with `and` between the parts. */
const char *tell_condition(struct page *page, const struct survey *survey,
                           size_t index, const char *and);

/** Adds the notes that bear on whether the output can be trusted. */
void gather_warnings(struct page *page, const struct survey *survey,
                     const struct run *run);

/** Returns a sentence that names the real files that were read, or "". */
const char *tell_files(struct page *page, const struct puzzle *puzzle);

/** Replaces the page's notes with all that there are about a run. */
void gather_notes(struct page *page, const struct survey *survey,
                  const struct run *run);

/** Writes the heading of the table. */
void write_heading(struct page *page);

/** Writes a print's row. `asked` is where its callback was asked for. */
void write_row(struct page *page, const struct print *print, const char *asked);

/** Writes the reason that follows a callback's rows. */
void write_reason(struct page *page, const char *reason);

/** Writes the page's notes. */
void write_notes(struct page *page);

/** Writes the whole report, with the table for one order. */
void write_report(struct page *page, struct survey *survey, size_t index);

/** Lists the chapters that were cited. */
void write_reading(struct page *page);

/** Writes each distinct standard output on a line, joined by " | ". */
void list_orders(struct page *page, const struct survey *survey);

/** What a recording is to show. */
struct selection {
    const struct puzzle *puzzle; /**< The puzzle. */
    struct survey *survey;       /**< Its orders, unless it did not compile. */
    size_t first, end;           /**< Which of them. */
    struct refusal refusal;      /**< What went wrong, if anything. */
    bool is_limit;               /**< That was a limit. */
    /** If set, the survey is one run that a driver steered, and this says why.
     */
    const char *verdict;
};

/** Returns the verdict that a recording gives, which may be "". */
const char *verdict_of(struct page *page, const struct selection *selection);

/** Returns a run of one order, with a step where it parts from another. */
struct run *replay_for_player(struct page *page, struct survey *survey,
                              size_t index);

/** Writes `before`, then a string that is all ASCII and safe in a page. */
void write_json_string(FILE *file, const char *before, const char *text);

/** Writes the recording that recording.md describes. */
void write_json(struct page *page, const struct selection *selection);

/** Writes the same in a page that plays it. */
void write_html(struct page *page, const struct selection *selection);

/** The name of each kind of step. */
extern const char *const step_names[];

/** Returns a run's uncaught error and its line, as the player prints them. */
const char *tell_crash(struct page *page, const struct run *run);

#endif
