/** @file
 * A toy loop with libuv's habits. It has room for one read and one timer.
 */
#ifndef LOOPBOOK_TOY_H
#define LOOPBOOK_TOY_H

#include "guest.h"
#include "sample.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

/** Set it up with toy_open(). */
struct toy {
    struct guest guest;      /**< How a host sees it. */
    struct runtime *runtime; /**< Handed to its tasks. */
    int write_end;           /**< A byte in this pipe is a finished read. */
    struct task reader;      /**< Waits for the read, if `run` is set. */
    bool has_news;           /**< The kernel has yet to hear of the read. */
    struct task sleeper;     /**< Waits for `due`, if `run` is set. */
    uint64_t due;            /**< When the timer is due. */
    bool unreferenced;       /**< Its work is no reason to go on living. */
};

/** Asks for a read. Like libuv, it only makes a note, for its next turn. */
static inline void toy_read(struct toy *toy, struct task task)
{
    toy->reader = task;
    toy->has_news = true;
}

/** Starts the timer. */
static inline void toy_after(struct toy *toy, uint64_t ms, struct task task)
{
    toy->sleeper = task;
    toy->due = toy->runtime->loop.core.now + ms;
}

/** Whether it has work, and the work is referenced. */
static inline bool toy_is_alive(struct guest *guest)
{
    const struct toy *toy = guest->context;

    return !toy->unreferenced && (toy->reader.run || toy->sleeper.run);
}

/** The ms until it needs a turn. */
static inline int toy_timeout(struct guest *guest)
{
    const struct toy *toy = guest->context;
    uint64_t now = toy->runtime->loop.core.now;

    if (toy->has_news) {
        return 0;
    }
    if (toy->sleeper.run == NULL) {
        return -1;
    }
    return toy->due > now ? (int)(toy->due - now) : 0;
}

/** Empties a slot, and then runs the task that was in it. */
static inline void toy_call(struct toy *toy, struct task *slot)
{
    struct task task = *slot;

    slot->run = NULL;
    task.run(toy->runtime, task.context);
}

/** One turn: it tells the kernel, polls if it may, and looks at its timer. */
static inline void toy_run_turn(struct guest *guest, bool may_poll)
{
    struct toy *toy = guest->context;
    char byte = 0;

    if (toy->has_news) {
        toy->has_news = false;
        MUST(write(toy->write_end, &byte, 1)); /* Our disk is very quick. */
    }
    if (may_poll && poll(&(struct pollfd){guest->fd, POLLIN, 0}, 1, 0) == 1) {
        MUST(read(guest->fd, &byte, 1));
        toy_call(toy, &toy->reader);
    }
    if (toy->sleeper.run != NULL && toy->due <= toy->runtime->loop.core.now) {
        toy_call(toy, &toy->sleeper);
    }
}

/** Ends the program. */
static inline void toy_on_error(struct guest *guest, int error)
{
    (void)guest;
    MUST(error);
}

/** Sets up a toy with nothing to do, and no host. */
static inline void toy_open(struct toy *toy, struct runtime *runtime)
{
    int ends[2] = {-1, -1};

    MUST(pipe(ends) < 0 ? -errno : 0);
    *toy = (struct toy){.guest = {.is_alive = toy_is_alive,
                                  .timeout = toy_timeout,
                                  .run_turn = toy_run_turn,
                                  .on_error = toy_on_error,
                                  .context = toy,
                                  .fd = ends[0]},
                        .runtime = runtime,
                        .write_end = ends[1]};
}

/** Makes it the guest of its runtime's loop. */
static inline void toy_host(struct toy *toy)
{
    struct loop *loop = &toy->runtime->loop;

    trace_name(&loop->core, &toy->guest.watcher, "toy");
    trace_name(&loop->core, &toy->guest.alarm, "toy's alarm");
    MUST(
        guest_start(&toy->guest, &loop->poller, &loop->prepare, &loop->timers));
}

/** Closes its pipe. It must not be a guest of a loop that will run again. */
static inline void toy_close(struct toy *toy)
{
    close(toy->guest.fd);
    close(toy->write_end);
}

#endif
