#include "callback_returns.h"
#include "loop.h"

#include <errno.h>
#include <stdlib.h>

/** A handle and the request that closes it. */
struct thing {
    struct handle handle;
    struct closing closing;
};

static struct loop loop;
static struct closings *const closings = &loop.closings;
static struct thing a, b, c;

static void say(struct loop *given, struct closing *closing)
{
    note_callback(&given->core);
    note("%s", (char *)closing->context);
}

static void set_up(void)
{
    OK(loop_init(&loop, simulated()));
    a = (struct thing){.closing = {say, "A", &c.closing}};
    b = (struct thing){.closing = {say, "B", NULL}};
    c = (struct thing){.closing = {say, "C", NULL}};
}

static void close_thing(struct thing *thing)
{
    expect_number("the result",
                  close_handle(closings, &thing->handle, &thing->closing), 0);
}

static void tear_down(void)
{
    expect(closings->newest == NULL, "no request is left waiting",
           "closings->newest is not NULL");
    expect_called_by("a call by way of call_back()");
    loop_destroy(&loop);
}

static void close_one(void)
{
    set_up();
    close_thing(&a);
    expect(closings->newest == &a.closing, "the request is the newest",
           "closings->newest does not point to it");
    expect(a.closing.next == NULL, "the oldest request's next is NULL",
           "it still holds what it held before");
    expect(a.handle.closing, "a handle that is marked as closing",
           "one that is not");
    expect_output("");
    loop_destroy(&loop);
}

static void example(void)
{
    set_up();
    close_thing(&a);
    close_thing(&b);
    close_thing(&c);
    closings_run(closings);
    closings_run(closings);
    expect_example();
    tear_down();
}

static void refusals(void)
{
    set_up();
    close_thing(&a);
    expect_number("the result", close_handle(closings, &a.handle, &b.closing),
                  -EINVAL);
    c.closing.callback = NULL;
    expect_number("the result", close_handle(closings, &c.handle, &c.closing),
                  -EINVAL);
    expect(!c.handle.closing, "C is as it was", "it is marked as closing");
    closings_run(closings);
    expect_output("A");
    tear_down();
}

/* The loop never runs in this scenario, so these are never called. */
static void on_timer(struct loop *given, struct timer *timer)
{
    say(given, timer->context);
}

static void on_hook(struct loop *given, struct hook *hook)
{
    say(given, hook->context);
}

static void on_ready(struct loop *given, struct watcher *watcher, int ready)
{
    (void)ready;
    say(given, watcher->context);
}

static void three_kinds(void)
{
    struct timer timer = {.callback = on_timer};
    struct hook hook = {.callback = on_hook};
    struct watcher watcher = {.callback = on_ready};

    set_up();
    OK(timer_start(&loop.timers, &timer, 100));
    OK(hook_start(&loop.idle, &hook));
    OK(watcher_start(&loop.poller, &watcher, READABLE));
    for (int again = 0; again <= 1; again++) {
        int result = again ? -EINVAL : 0;

        expect_number("close_timer's result",
                      close_timer(closings, &loop.timers, &timer, &a.closing),
                      result);
        expect_number("close_hook's result",
                      close_hook(closings, &loop.idle, &hook, &b.closing),
                      result);
        expect_number(
            "close_watcher's result",
            close_watcher(closings, &loop.poller, &watcher, &c.closing),
            result);
        expect_number("handles still active", (int64_t)loop.core.alive, 0);
    }
    closings_run(closings);
    expect_output("C B A");
    tear_down();
}

static void say_and_free(struct loop *given, struct closing *closing)
{
    say(given, closing);
    free(CONTAINER_OF(closing, struct thing, closing));
}

static void freed(void)
{
    struct thing *thing = malloc(sizeof *thing);

    expect(thing != NULL, "memory for the checker", "none left");
    *thing = (struct thing){.closing = {say_and_free, "B", NULL}};
    set_up();
    close_thing(&a);
    close_thing(thing);
    closings_run(closings);
    expect_output("B A");
    tear_down();
}

static void say_and_close_c(struct loop *given, struct closing *closing)
{
    say(given, closing);
    *closing = c.closing;
    OK(close_handle(closings, &c.handle, closing));
}

static void nested(void)
{
    set_up();
    b.closing.callback = say_and_close_c;
    close_thing(&a);
    close_thing(&b);
    closings_run(closings);
    note("then");
    closings_run(closings);
    expect_output("B A then C");
    tear_down();
}

static void nested_in_the_last(void)
{
    set_up();
    a.closing.callback = say_and_close_c;
    close_thing(&a);
    closings_run(closings);
    note("then");
    closings_run(closings);
    expect_output("A then C");
    tear_down();
}

const struct scenario scenarios[] = {
    {close_one, "closing puts the request on the stack, and does not call it",
     "close A, whose request has a stale pointer in `next`"},
    {example, "the phase calls back each request once, the newest first",
     "close A, B and C, and run the phase twice"},
    {refusals, "a second close, or one with no callback, changes nothing",
     "close A; close it again, with B's request; close C with no callback"},
    {three_kinds, "closing a timer, a hook or a watcher stops it at once",
     "start one of each, and close each twice"},
    {freed, "a callback may free its request",
     "close A and then B, whose callback frees it"},
    {nested, "a handle that is closed during the phase waits a turn",
     "close A and then B, whose callback uses its request to close C"},
    {nested_in_the_last,
     "a close made by the phase's last callback waits a turn too",
     "close only A, whose callback uses its request to close C"},
    {0}};
