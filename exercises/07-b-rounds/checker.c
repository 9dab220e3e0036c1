#include "checker.h"
#include "loop.h"

#include <unistd.h>

static struct loop loop;
static struct pending entry;
static struct hook idle, prepare, check;
static struct timer distant;
static int repeats;

static void on_entry(struct loop *self, struct pending *pending)
{
    note("%s", (char *)pending->context);
    if (repeats-- > 0) {
        pending_add(&self->pending, pending);
    }
}

static void say_phase(struct loop *self, struct hook *hook)
{
    (void)hook;
    note("%s", self->core.phase);
}

static void add_entry(struct loop *self, struct hook *hook)
{
    pending_add(&self->pending, &entry);
    hook_stop(hook->context, hook);
}

static void ring(struct loop *self, struct timer *timer)
{
    (void)self;
    (void)timer;
    note("timer");
}

static void begin(char *label, int times_again)
{
    OK(loop_init(&loop, simulated()));
    entry = (struct pending){.callback = on_entry, .context = label};
    distant = (struct timer){.callback = ring};
    repeats = times_again;
}

static void start(struct hooks *phase, struct hook *hook,
                  void (*callback)(struct loop *, struct hook *))
{
    *hook = (struct hook){.callback = callback, .context = phase};
    OK(hook_start(phase, hook));
}

static void end(enum run_mode mode, const char *expected)
{
    OK(loop_run_mode(&loop, mode));
    expect_output(expected);
    loop_destroy(&loop);
}

static void example(void)
{
    begin("pending", 0);
    start(&loop.idle, &idle, say_phase);
    start(&loop.prepare, &prepare, say_phase);
    start(&loop.check, &check, say_phase);
    pending_add(&loop.pending, &entry);
    OK(loop_run_mode(&loop, RUN_NOWAIT));
    expect_example();
    loop_destroy(&loop);
}

static void alive(void)
{
    begin("p", 0);
    pending_add(&loop.pending, &entry);
    end(RUN_DEFAULT, "p");
}

static void no_wait(void)
{
    begin("p", 0);
    OK(timer_start(&loop.timers, &distant, 1000));
    start(&loop.prepare, &prepare, add_entry);
    OK(loop_run_mode(&loop, RUN_ONCE));
    expect_number("poll's timeout", observed.last_timeout, 0);
    loop_destroy(&loop);
}

static void on_readable(struct loop *self, struct watcher *watcher, int ready)
{
    (void)ready;
    note("poll");
    watcher_stop(&self->poller, watcher);
    pending_add(&self->pending, &entry);
}

static void after_poll(void)
{
    struct watcher watcher = {.callback = on_readable};
    int ends[2];

    begin("p", 2);
    OK(pipe(ends));
    OK(write(ends[1], "x", 1));
    watcher.fd = ends[0];
    OK(watcher_start(&loop.poller, &watcher, READABLE));
    start(&loop.check, &check, say_phase);
    end(RUN_NOWAIT, "poll p p p check");
    close(ends[0]);
    close(ends[1]);
}

static void at_most_eight(void)
{
    begin("p", 20);
    start(&loop.idle, &idle, say_phase);
    start(&loop.check, &check, say_phase);
    pending_add(&loop.pending, &entry);
    end(RUN_NOWAIT, "p idle p p p p p p p p check");
}

static void once(void)
{
    begin("p", 0);
    OK(timer_start(&loop.timers, &distant, 1000));
    pending_add(&loop.pending, &entry);
    end(RUN_ONCE, "p");
}

static void stop_loop(struct loop *self, struct hook *hook)
{
    (void)hook;
    loop_stop(self);
}

static void stopped(void)
{
    begin("p", 0);
    OK(timer_start(&loop.timers, &distant, 1000));
    start(&loop.prepare, &prepare, stop_loop);
    end(RUN_DEFAULT, "");
}

static void add_entry_and_stop(struct loop *self, struct hook *hook)
{
    add_entry(self, hook);
    loop_stop(self);
}

static void stopped_with_an_entry(void)
{
    begin("p", 1);
    start(&loop.prepare, &prepare, add_entry_and_stop);
    start(&loop.check, &check, say_phase);
    end(RUN_DEFAULT, "p p check");
}

static void dawdle(struct loop *self, struct hook *hook)
{
    (void)hook;
    core_block(&self->core, 5);
}

static void queued_in_check(void)
{
    begin("p", 0);
    start(&loop.check, &check, add_entry);
    OK(timer_start(&loop.timers, &distant, 1));
    start(&loop.idle, &idle, dawdle);
    OK(loop_run_mode(&loop, RUN_NOWAIT));
    expect_output("timer");
    end(RUN_NOWAIT, "p");
}

const struct scenario scenarios[] = {
    {example, "a turn opens with a round",
     "queue an entry, start a hook in each phase, and make one turn"},
    {alive, "a queued entry keeps the loop alive",
     "queue an entry, and nothing else"},
    {no_wait, "poll does not wait while an entry is queued",
     "a prepare hook queues an entry; a timer is due in 1 s"},
    {after_poll, "rounds follow poll while an entry is queued",
     "a watcher queues an entry, which queues itself twice more"},
    {at_most_eight, "no more than PENDING_ROUNDS rounds follow poll",
     "an entry queues itself again and again"},
    {once, "RUN_ONCE does not wait in a turn that began with an entry queued",
     "queue an entry, with a timer due in 1 s"},
    {stopped, "a stopped loop still does not wait",
     "a prepare hook stops the loop; a timer is due in 1 s"},
    {stopped_with_an_entry, "a stopped loop finishes its turn, rounds and all",
     "a prepare hook stops the loop and queues an entry, which repeats once"},
    {queued_in_check, "what is queued after the rounds waits for the next turn",
     "a check hook queues an entry, and a timer falls due during that turn"},
    {0}};
