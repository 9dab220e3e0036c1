/** @file
 * `explain --live`: one run on real Node, recorded by the scripts beside this.
 */
#ifndef EXPLAIN_LIVE_H
#define EXPLAIN_LIVE_H

#include "explain.h"

/** What a step of a live run says about the output that follows it. */
struct row {
    struct step step;   /**< The step that prints it. */
    bool is_error;      /**< It is for standard error. */
    const char *asked;  /**< Where its callback was asked for. */
    const char *reason; /**< Why that runs now. */
};

/** A note that the recorder may later replace. */
struct answer_so_far {
    char *key;  /**< Which question it answers. Owned. */
    char *text; /**< The answer. Owned. */
    int line;   /**< The line that it is about, or 0. */
};

/** A run as it is heard. Begin with live_begin(), and end with live_free(). */
struct live {
    enum mode mode;        /**< What to print. */
    struct page page;      /**< Where. */
    struct survey survey;  /**< Its `first` is the run. */
    const char *mark;      /**< What each record begins with. */
    struct text unread;    /**< What may be the start of a record. */
    struct text output[2]; /**< What has yet to be printed, by `is_error`. */
    struct text split[2]; /**< A character that a print cut in two, likewise. */
    struct arena scratch; /**< Holds the record that is being taken. */
    struct row row; /**< Says whose the output is, if it has a `reason`. */
    struct moment latest; /**< The turn and the time of the last step. */
    const char *owed;     /**< The reason that the table has yet to give. */
    struct text busy;     /**< The running callback's title, if it is known. */
    int busy_line;        /**< Where that was asked for. */
    double busy_since;    /**< When it began, in our own ms. */
    struct note stop; /**< What cut the run short, if the recorder saw it. */
    size_t dropped_steps;  /**< How many there was no room for. */
    size_t dropped_prints; /**< The same. */
    struct {
        struct answer_so_far *items; /**< Oldest first. */
        size_t count, capacity;      /**< As for APPEND(). */
    } answers;                       /**< The findings. */
};

/** Gets ready to hear records that begin with `mark`. */
void live_begin(struct live *live, struct puzzle *puzzle, enum mode mode,
                const char *mark);

/** Takes bytes from standard error, or from the pipe of records and output. */
void live_hear(struct live *live, const char *bytes, size_t size,
               bool is_error);

/** Reports a run that ended with a wait status. Returns our exit code. */
int live_report(struct live *live, int status);

/** Adds a step to the recording. Returns its index, or -1 if it is not kept. */
long live_add_step(struct live *live, struct step step);

/** The last part of live_report(), once every row is written. */
void live_conclude(struct live *live, int status);

/** Frees a run. */
void live_free(struct live *live);

/** Returns the time in ms, from any origin. */
double own_time(void);

/** Runs the program `words[0]`, whose arguments follow. Returns our exit code.
 */
int run_live(struct puzzle *puzzle, enum mode mode, char **words);

#endif
