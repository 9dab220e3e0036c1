/** @file
 * How the loop reports what it does, how a program prints, and a tracer that
 * prints the reports: as a table for people, or tab-separated for programs.
 */
#ifndef LOOPBOOK_TRACE_H
#define LOOPBOOK_TRACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** What a trace event reports. */
enum trace_kind {
    TRACE_PHASE,  /**< A phase began. */
    TRACE_ADD,    /**< Something joined a queue. */
    TRACE_RUN,    /**< Its callback is about to run. */
    TRACE_REMOVE, /**< It was taken off without running. */
    TRACE_WAIT,   /**< The loop is about to wait for the kernel. */
    TRACE_PRINT,  /**< The program printed a line. */
    TRACE_NAME,   /**< The program named a handle. */
    TRACE_NOTE    /**< The explorer stepped in (chapter 13). */
};

/** One thing that happened. Its strings last only as long as the report. */
struct trace_event {
    enum trace_kind kind; /**< What happened. */
    const char *queue;    /**< Where, for add, run and remove. */
    const void *subject;  /**< The handle or task context concerned. */
    const char *text;     /**< A name, or the printed line. May be NULL. */
    uint64_t due;         /**< The deadline of what was added, or 0. */
    int timeout;          /**< The limit of a wait in ms, or -1 for none. */
    const void *owner;    /**< For a name: what the subject is part of. */
};

struct core;

/**
 * Watches a loop at work. It also takes over the program's printed lines; to
 * leave them on stdout, pass it through tracer_with_output().
 */
struct tracer {
    /** Hears every event. */
    void (*report)(void *context, const struct core *core,
                   const struct trace_event *event);
    void *context; /**< Passed to `report`. */
};

/**
 * Prints one line, formatted as by printf(). Returns 0 or an error: -EPIPE if
 * the reader has gone, which raises no SIGPIPE.
 */
__attribute__((format(printf, 2, 3))) int print_line(struct core *core,
                                                     const char *format, ...);

/** Tells the tracer, if there is one. A macro, so that otherwise it is free. */
#define TRACE(core, ...)                                                       \
    do {                                                                       \
        if ((core)->tracer.report != NULL) {                                   \
            (core)->tracer.report((core)->tracer.context, (core),              \
                                  &(struct trace_event){__VA_ARGS__});         \
        }                                                                      \
    } while (0)

/** Gives a handle a name. The printed trace leaves out nameless handles. */
void trace_name(struct core *core, const void *handle, const char *name);

/** Names `part`, a member of `owner` that joins queues in its own right. */
void trace_name_part(struct core *core, const void *owner, const void *part,
                     const char *name);

/** How many names a printer remembers. A further one evicts the oldest. */
#define TRACE_NAMES 64

/** What trace_name() said about one handle. */
struct handle_name {
    const void *handle; /**< The handle's address. */
    char text[40];      /**< Its name, cut to fit. */
};

/** The state of a printed trace. Set `tab_separated`; leave the rest zero. */
struct trace_printer {
    /** Print every event as: ms, turn, phase, kind, queue, number, text. */
    bool tab_separated;
    bool started;    /**< Whether an event has been seen. */
    uint64_t origin; /**< The time of the first one, shown as 0. */
    size_t named;    /**< How many names have been given. */
    struct handle_name names[TRACE_NAMES]; /**< The latest of them. */
};

/** Returns a tracer that prints to stdout. `printer` must outlive the loop. */
struct tracer printing_tracer(struct trace_printer *printer);

/**
 * Returns a tracer that passes every event on to `listener`, and still prints
 * the program's lines on stdout. `listener` must outlive the loop.
 */
struct tracer tracer_with_output(struct tracer *listener);

#endif
