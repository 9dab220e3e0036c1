/** @file
 * What every piece of the loop shares: the time, the count of reasons to stay
 * alive, and the trace.
 *
 * Throughout the library, a function that can fail returns a negative errno.
 */
#ifndef LOOPBOOK_CORE_H
#define LOOPBOOK_CORE_H

#include "clock.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Given a pointer to a member, finds the struct that the member is in. */
#define CONTAINER_OF(pointer, type, member)                                    \
    ((type *)(void *)((char *)(pointer) - (offsetof(type, member))))

/* Pieces pass the loop on to callbacks, but never look inside it. */
struct loop;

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
};

struct core;

/** Watches a loop at work. It also takes over the program's printed lines. */
struct tracer {
    /** Hears every event. */
    void (*report)(void *context, const struct core *core,
                   const struct trace_event *event);
    void *context; /**< Passed to `report`. */
};

/** How to set up a loop. All zeros means the real clock and no trace. */
struct options {
    struct clock clock;   /**< Where time comes from. */
    struct tracer tracer; /**< Who is told what happens. */
    bool use_poll;        /**< Prefer poll(2) to epoll (from chapter 2). */
};

/** The state that all pieces of one loop share. */
struct core {
    struct loop *loop;    /**< Handed to callbacks. */
    struct clock clock;   /**< Where time comes from. */
    struct tracer tracer; /**< Who is told what happens. */
    uint64_t now;         /**< The time in ms, as last read. */
    size_t alive;         /**< How many things keep the loop running. */
    uint64_t turn;        /**< The current turn; 0 before the first. */
    const char *phase;    /**< The current phase. */
};

/** The part that timers and all other long-lived callbacks have in common. */
struct handle {
    bool active;       /**< Started and not yet stopped. */
    bool unreferenced; /**< Does not keep the loop alive, even if active. */
    bool closing;      /**< On its way out; it cannot be started again. */
};

/** Sets up the core and reads the clock once. */
void core_init(struct core *core, struct loop *loop, struct options options);

/** Reads the clock into `core->now`, and returns it. */
uint64_t core_update_time(struct core *core, enum clock_reason reason);

/** Holds up the thread for `ms`, as slow code would. `now` goes stale. */
void core_block(struct core *core, uint64_t ms);

/** Prints one line, formatted as by printf(). Returns 0 or an error. */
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

/** Notes that a phase has begun. `phase` must outlive the loop. */
static inline void core_enter(struct core *core, const char *phase)
{
    core->phase = phase;
    TRACE(core, .kind = TRACE_PHASE);
}

/** Whether this handle is a reason for the loop to go on. */
static inline bool handle_keeps_alive(const struct handle *handle)
{
    return handle->active && !handle->unreferenced;
}

/** Marks a handle as started or stopped. For pieces; programs do not call it.
 */
static inline void handle_set_active(struct core *core, struct handle *handle,
                                     bool active)
{
    core->alive -= handle_keeps_alive(handle);
    handle->active = active;
    core->alive += handle_keeps_alive(handle);
}

/** Makes an active handle keep the loop alive, as it does by default. */
void handle_ref(struct core *core, struct handle *handle);

/** Lets the loop end even though this handle is active. */
void handle_unref(struct core *core, struct handle *handle);

#endif
