#include "callback_returns.h"
#include "loop.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

static struct loop loop;
static struct timers *const timers = &loop.timers;
static struct timer a, b, c;
static bool out_of_memory;

void *__real_realloc(void *memory, size_t size);

void *__wrap_realloc(void *memory, size_t size)
{
    return out_of_memory ? NULL : __real_realloc(memory, size);
}

static void ring(struct loop *given, struct timer *timer)
{
    note_callback(&given->core);
    expect(timer->handle.active == (timer->repeat > 0),
           "in its callback, a timer is active only if it repeats",
           timer->handle.active ? "it is still active" : "it is not active");
    note("%s at %d", (char *)timer->context, (int)given->core.now);
}

static void set_up(void)
{
    OK(loop_init(&loop, simulated()));
    a = (struct timer){.callback = ring, .context = "A"};
    b = (struct timer){.callback = ring, .context = "B"};
    c = (struct timer){.callback = ring, .context = "C"};
}

static void start(struct timer *timer, uint64_t delay)
{
    trace_name(&loop.core, timer, timer->context);
    expect_number("the result", timer_start(timers, timer, delay), 0);
}

static void expect_active(int count)
{
    expect_number("timers in the heap", (int64_t)timers->heap.count, count);
    expect_number("timers marked as started", (int64_t)loop.core.alive, count);
}

static void pass_at(uint64_t now)
{
    observed.simulation.now = now;
    timers_run(timers);
}

static void finish(const char *output, int still_active)
{
    expect_output(output);
    expect_active(still_active);
    expect_called_by("a call by way of call_back()");
    loop_destroy(&loop);
}

static void start_one(void)
{
    observed.simulation.now = 1000;
    set_up();
    observed.simulation.now = 1080;
    start(&a, 100);
    expect_active(1);
    expect_number("the deadline", (int64_t)heap_first(&timers->heap)->due,
                  1100);
    finish("", 1);
}

static void restart(void)
{
    set_up();
    start(&a, 100);
    start(&a, 250);
    expect_active(1);
    expect_number("the deadline", (int64_t)heap_first(&timers->heap)->due, 250);
    finish("", 1);
}

static void refusals(void)
{
    set_up();
    a.callback = NULL;
    b.handle.closing = true;
    expect_number("A's result", timer_start(timers, &a, 1), -EINVAL);
    expect_number("B's result", timer_start(timers, &b, 1), -EINVAL);
    out_of_memory = true;
    expect_number("C's result", timer_start(timers, &c, 1), -ENOMEM);
    out_of_memory = false;
    expect_active(0);
    start(&c, 10);
    c.handle.closing = true;
    expect_number("C's result", timer_start(timers, &c, 1), -EINVAL);
    expect_active(1);
    expect_number("the deadline", (int64_t)heap_first(&timers->heap)->due, 10);
    finish("", 1);
}

static void stop(void)
{
    set_up();
    start(&a, 100);
    start(&b, 200);
    timer_stop(timers, &a);
    expect_active(1);
    timer_stop(timers, &a);
    timer_stop(timers, &c);
    finish("", 1);
}

static void delays(void)
{
    set_up();
    note("%d", timers_next_delay(timers));
    start(&a, 300);
    start(&b, 100);
    for (loop.core.now = 1; loop.core.now < 140; loop.core.now += 33) {
        note("%d", timers_next_delay(timers));
    }
    finish("-1 99 66 33 0 0", 2);
}

static void due_or_not(void)
{
    set_up();
    start(&a, 100);
    pass_at(99);
    pass_at(100);
    pass_at(101);
    note("done");
    finish("A at 100 | done", 0);
}

static void example(void)
{
    struct timer porridge = {.callback = ring, .context = "porridge"};

    set_up();
    a.context = "eggs";
    b.context = "toast";
    c.context = "tea";
    start(&a, 300);
    start(&b, 100);
    start(&c, 100);
    start(&porridge, 200);
    timer_stop(timers, &porridge);
    OK(loop_run(&loop));
    expect_example();
    loop_destroy(&loop);
}

static void ring_and_stop(struct loop *given, struct timer *timer)
{
    ring(given, timer);
    timer_stop(timers, timer);
}

static void repeats(void)
{
    set_up();
    a.repeat = 50;
    b.repeat = 1;
    b.callback = ring_and_stop;
    start(&a, 10);
    start(&b, 10);
    pass_at(200);
    pass_at(249);
    pass_at(250);
    finish("A at 200 | B at 200 | A at 250", 1);
}

static void stop_b_and_free_self(struct loop *given, struct timer *timer)
{
    ring(given, timer);
    timer_stop(timers, &b);
    free(timer);
}

static void meddling(void)
{
    struct timer *first = malloc(sizeof *first);

    expect(first != NULL, "memory for the checker", "none left");
    *first = (struct timer){.callback = stop_b_and_free_self, .context = "A"};
    set_up();
    start(first, 10);
    start(&b, 10);
    start(&c, 10);
    pass_at(10);
    finish("A at 10 | C at 10", 0);
}

static void restart_self_and_c(struct loop *given, struct timer *timer)
{
    ring(given, timer);
    timer->callback = ring;
    start(timer, 0);
    start(&c, 0);
}

static void newcomers(void)
{
    set_up();
    timers->heap.next_sequence = UINT64_C(1) << 32;
    a.callback = restart_self_and_c;
    start(&a, 10);
    start(&c, 10);
    start(&b, 10);
    pass_at(10);
    pass_at(11);
    finish("A at 10 | B at 10 | A at 11 | C at 11", 0);
}

static void dawdle(struct loop *given, struct timer *timer)
{
    ring(given, timer);
    core_block(&given->core, 50);
    core_update_time(&given->core, READ_BY_PROGRAM);
}

static void slow_callback(void)
{
    set_up();
    a.callback = dawdle;
    start(&a, 10);
    start(&b, 20);
    pass_at(10);
    pass_at(70);
    finish("A at 10 | B at 70", 0);
}

static void far_off(void)
{
    uint64_t wide = UINT64_C(1) << 32;

    observed.simulation.now = wide;
    set_up();
    start(&a, UINT64_MAX);
    start(&b, wide + 5);
    expect_number("the next delay", timers_next_delay(timers), INT_MAX);
    start(&c, (uint64_t)INT_MAX + 1);
    expect_number("the next delay", timers_next_delay(timers), INT_MAX);
    start(&c, 5);
    expect_number("the next delay", timers_next_delay(timers), 5);
    pass_at(wide + 5);
    expect_active(2);
    loop_destroy(&loop);
}

static void stop_b(struct loop *given, struct timer *timer)
{
    ring(given, timer);
    timer_stop(timers, &b);
}

static void emptied(void)
{
    set_up();
    a.callback = stop_b;
    start(&a, 10);
    start(&b, 10);
    pass_at(10);
    finish("A at 10", 0);
}

static void start_a_crowd(struct loop *given, struct timer *timer)
{
    static struct timer crowd[100];

    ring(given, timer);
    for (int i = 0; i < 100; i++) {
        crowd[i] = (struct timer){.callback = ring, .context = "crowd"};
        start(&crowd[i], 500);
    }
}

static void outgrown(void)
{
    set_up();
    a.callback = start_a_crowd;
    start(&a, 10);
    start(&b, 10);
    pass_at(10);
    finish("A at 10 | B at 10", 100);
}

static void repeat_after_slow_callback(void)
{
    set_up();
    a.callback = dawdle;
    b.repeat = 100;
    start(&a, 10);
    start(&b, 10);
    pass_at(10);
    pass_at(159);
    pass_at(160);
    finish("A at 10 | B at 60 | B at 160", 1);
}

const struct scenario scenarios[] = {
    {start_one, "a started timer is due `delay` ms after the cached time",
     "start a timer of 100 ms; the cached time is 1000, though it is 1080"},
    {restart, "starting an active timer moves its deadline",
     "start A for 100 ms, and again for 250 ms"},
    {refusals, "a timer that cannot be started stays as it was",
     "start A with no callback, B while closing, and C with no memory; then "
     "restart C, once it is active and closing"},
    {stop, "a stop takes out an active timer, and ignores any other",
     "start A and B; stop A twice, and then C, which was never started"},
    {delays, "the next delay is -1 with no timers, and never below 0 with one",
     "ask with no timers; then, with one due at 100, at 1, 34, 67, 100 and "
     "133"},
    {due_or_not, "a pass fires a timer once, when its deadline has come",
     "start A for 100 ms, and make passes at 99, 100 and 101"},
    {example, "a pass fires all the timers that are due, the earliest first",
     "start eggs (300), toast (100), tea (100) and porridge; stop porridge"},
    {repeats, "a repeating timer is started again before its callback runs",
     "A repeats every 50 ms, and B stops itself; passes at 200, 249 and 250"},
    {meddling, "a callback may stop or free any timer, even its own",
     "A, B and C are due; A's callback stops B and frees A"},
    {emptied, "a callback may stop the last timer that is left",
     "A and B are due; A's callback stops B"},
    {outgrown, "a callback may start any number of timers",
     "A and B are due; A starts 100 more, and the heap's array moves"},
    {newcomers, "a timer that is started during a pass waits for the next",
     "A, C and B are due; A restarts itself and C for 0 ms; passes at 10, 11"},
    {slow_callback, "a timer that falls due during a pass waits for the next",
     "A is due at 10, takes 50 ms and reads the clock; B is due at 20"},
    {repeat_after_slow_callback,
     "a repeat counts from the cached time, as any start does",
     "A takes 50 ms and reads the clock; B, due with it, repeats every 100"},
    {far_off, "a distant timer does not fire, and its delay is INT_MAX",
     "50 days after boot, start timers for ever, 50 days, 25 days and 5 ms"},
    {0}};
