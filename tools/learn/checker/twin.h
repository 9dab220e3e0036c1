/** @file
 * Lets a witness's twin say in a few lines what its JavaScript does, on a bare
 * loop of any chapter. The twin defines script(), and the loop then runs.
 */
#ifndef LOOPBOOK_TWIN_H
#define LOOPBOOK_TWIN_H

#include "demo.h"
#include "loop.h"

#include <errno.h>
#include <unistd.h>

/** Stands for a JavaScript callback, and holds whatever it waits on. */
struct cue {
    const char *label;  /**< What it prints, if anything. */
    void (*then)(void); /**< What it does next, if anything. */
    struct timer timer; /**< For after(). */
#if __has_include("poller.h")
    struct watcher watcher; /**< For when_readable(). */
#endif
#if __has_include("hooks.h")
    struct hook hook;       /**< For once_in(). */
    struct closing closing; /**< For when_closed(). */
#endif
};

/** The twin's loop. */
static struct loop loop;

/** The twin's top level. */
static void script(void);

/** `console.log` */
static inline void print(const char *line)
{
    print_line(&loop.core, "%s", line);
}

/** Returns a new cue, which lasts as long as the program. */
static inline struct cue *say_then(const char *label, void (*then)(void))
{
    static struct cue cues[16];
    static size_t count;

    MUST(count < sizeof cues / sizeof *cues ? 0 : -ENOMEM);
    cues[count] = (struct cue){.label = label, .then = then};
    return &cues[count++];
}

/** Returns a cue that only prints. */
static inline struct cue *say(const char *label)
{
    return say_then(label, NULL);
}

/** Does what a cue stands for. */
static inline void perform(const struct cue *cue)
{
    if (cue->label != NULL) {
        print(cue->label);
    }
    if (cue->then != NULL) {
        cue->then();
    }
}

/** Has the trace call `part`, a member of the cue, by what the cue prints. */
static inline void name_after(const struct cue *cue, const void *part)
{
    trace_name(&loop.core, part, cue->label ? cue->label : "a callback");
}

/** The callback behind after(). */
static inline void perform_timer(struct loop *running, struct timer *timer)
{
    (void)running;
    perform(timer->context);
}

/** Starts or restarts the cue's timer. Returns the timer. */
static inline struct timer *after(uint64_t delay, struct cue *cue)
{
    cue->timer.callback = perform_timer;
    cue->timer.context = cue;
    name_after(cue, &cue->timer);
    MUST(timer_start(&loop.timers, &cue->timer, delay));
    return &cue->timer;
}

#if __has_include("poller.h")
/** The callback behind when_readable(). */
static inline void perform_watcher(struct loop *running,
                                   struct watcher *watcher, int ready)
{
    MUST(ready);
    watcher_stop(&running->poller, watcher);
    perform(watcher->context);
}

/** Performs the cue once, when a new pipe is readable. Returns its far end. */
static inline int when_readable(struct cue *cue)
{
    int ends[2];

    MUST(pipe(ends) < 0 ? -errno : 0);
    cue->watcher = (struct watcher){
        .callback = perform_watcher, .context = cue, .fd = ends[0]};
    name_after(cue, &cue->watcher);
    MUST(watcher_start(&loop.poller, &cue->watcher, READABLE));
    return ends[1];
}

/** Plays a child process that says something. */
static inline void echo_to(int fd)
{
    MUST(write(fd, "\n", 1) < 0 ? -errno : 0);
}

/** Puts the loop on poll(2), even on Linux. Call it first. */
static inline void use_poll_backend(void)
{
    poller_destroy(&loop.poller);
    MUST(poller_init(&loop.poller, &loop.core, true));
}
#endif

#if __has_include("hooks.h")
/** The callback behind once_in(). */
static inline void perform_hook(struct loop *running, struct hook *hook)
{
    (void)running;
    hook_stop(hook->context, hook);
    perform(CONTAINER_OF(hook, struct cue, hook));
}

/** Performs the cue once, from a hook of that phase. Returns the hook. */
static inline struct hook *once_in(struct hooks *phase, struct cue *cue)
{
    cue->hook = (struct hook){.callback = perform_hook, .context = phase};
    name_after(cue, &cue->hook);
    MUST(hook_start(phase, &cue->hook));
    return &cue->hook;
}

/** The callback behind when_closed(). */
static inline void perform_closing(struct loop *running,
                                   struct closing *closing)
{
    (void)running;
    perform(closing->context);
}

/** Closes a handle, and performs the cue in the close phase. */
static inline void when_closed(struct cue *cue)
{
    cue->closing =
        (struct closing){.callback = perform_closing, .context = cue};
    name_after(cue, &cue->closing);
    MUST(close_timer(&loop.closings, &loop.timers, &cue->timer, &cue->closing));
}
#endif

/** Runs the script, and then the loop. */
int main(int argc, char **argv)
{
    struct demo demo;

    MUST(loop_init(&loop, demo_options(&demo, argc, argv)));
    script();
    MUST(loop_run(&loop));
    loop_destroy(&loop);
    return 0;
}

#endif
