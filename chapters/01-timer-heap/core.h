/** @file
 * What every piece of the loop shares: the time, the count of reasons to stay
 * alive, and the trace.
 *
 * Throughout the library, a function that can fail returns a negative errno.
 */
#ifndef LOOPBOOK_CORE_H
#define LOOPBOOK_CORE_H

#include "clock.h"
#include "trace.h"

/** Given a pointer to a member, finds the struct that the member is in. */
#define CONTAINER_OF(pointer, type, member)                                    \
    ((type *)(void *)((char *)(pointer) - (offsetof(type, member))))

/* Pieces pass the loop on to callbacks, but never look inside it. */
struct loop;

/** How to set up a loop. All zeros means the real clock and no trace. */
struct options {
    struct clock clock;   /**< Where time comes from. */
    struct tracer tracer; /**< Who is told what happens. */
    bool use_poll;        /**< Prefer poll(2) to epoll (from chapter 2). */
};

/** Where a layer above the loop can listen in. Unused until chapter 12. */
struct callback_observer {
    void (*returned)(void *context); /**< Runs after each callback. */
    void *context;                   /**< Passed to `returned`. */
    bool muted;                      /**< The program is over: call no more. */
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
    struct callback_observer observer; /**< Who hears of callbacks. */
};

/** The part that timers and all other long-lived callbacks have in common. */
struct handle {
    bool active;       /**< Started and not yet stopped. */
    bool unreferenced; /**< Does not keep the loop alive, even if active. */
    bool closing;      /**< On its way out; it cannot be started again. */
};

/** Notes that a phase has begun. `phase` must outlive the loop. */
static inline void core_enter(struct core *core, const char *phase)
{
    core->phase = phase;
    TRACE(core, .kind = TRACE_PHASE);
}

/** Sets up the core and reads the clock once. */
static inline void core_init(struct core *core, struct loop *loop,
                             struct options options)
{
    *core = (struct core){
        .loop = loop,
        .clock = options.clock.read != NULL ? options.clock : real_clock(),
        .tracer = options.tracer,
    };
    core_update_time(core, READ_BY_LOOP);
    core_enter(core, "script");
}

/** Whether this handle is a reason for the loop to go on. */
static inline bool handle_keeps_alive(const struct handle *handle)
{
    return handle->active && !handle->unreferenced;
}

/** Marks a handle as started or stopped. Only the pieces call this. */
static inline void handle_set_active(struct core *core, struct handle *handle,
                                     bool active)
{
    core->alive -= handle_keeps_alive(handle);
    handle->active = active;
    core->alive += handle_keeps_alive(handle);
}

/** Undoes handle_unref(). Both arrive in chapter 3. */
void handle_ref(struct core *core, struct handle *handle);

/** Lets the loop end even though this handle is active. */
void handle_unref(struct core *core, struct handle *handle);

#endif
