#include "checker.h"
#include "exercise.h"

#include <errno.h>
#include <string.h>

static struct loop loop;
static bool out_of_memory;

int __real_timer_start(struct timers *timers, struct timer *timer,
                       uint64_t delay);

/** An overwritten timer would otherwise show only as a loop that never ends. */
int __wrap_timer_start(struct timers *timers, struct timer *timer,
                       uint64_t delay)
{
    for (size_t i = 0; i < timers->heap.count; i++) {
        expect(timer->handle.active ||
                   timers->heap.entries[i].node != &timer->node,
               "a timer is set up once, and then only started or stopped",
               "an active timer was overwritten while it was still in the "
               "heap, so the loop would wait for ever");
    }
    return out_of_memory ? -ENOMEM : __real_timer_start(timers, timer, delay);
}

static void act(struct loop *given, void *name)
{
    note("%s at %d", (char *)name, (int)given->core.now);
}

static void press_key(struct loop *given, struct timer *key)
{
    act(given, "key");
    OK(debouncer_poke(given, key->context));
}

static void press_keys_at(struct debouncer *debouncer, const uint64_t times[3])
{
    struct timer keys[3];

    OK(loop_init(&loop, simulated()));
    for (int i = 0; i < 3; i++) {
        keys[i] = (struct timer){.callback = press_key, .context = debouncer};
        OK(timer_start(&loop.timers, &keys[i], times[i]));
    }
    OK(loop_run(&loop));
    loop_destroy(&loop);
}

static void example(void)
{
    struct debouncer saver;

    debouncer_init(&saver, 100, act, "save");
    press_keys_at(&saver, (uint64_t[]){10, 60, 140});
    expect_example();
}

static void two_bursts(void)
{
    struct debouncer searcher;

    memset(&searcher, 0x55, sizeof searcher); /* As fresh memory might be. */
    debouncer_init(&searcher, 30, act, "find");
    press_keys_at(&searcher, (uint64_t[]){5, 50, 60});
    expect_output("key at 5 | find at 35 | key at 50 | key at 60 | find at 90");
}

static void several(void)
{
    struct debouncer slow, quick, idle;

    OK(loop_init(&loop, simulated()));
    debouncer_init(&slow, 70, act, "slow");
    debouncer_init(&quick, 20, act, "quick");
    debouncer_init(&idle, 10, act, "idle");
    OK(debouncer_poke(&loop, &slow));
    OK(debouncer_poke(&loop, &quick));
    OK(loop_run(&loop));
    loop_destroy(&loop);
    expect_output("quick at 20 | slow at 70");
}

static void long_quiet(void)
{
    const uint64_t quiet = 5000000000;
    struct debouncer patient;

    OK(loop_init(&loop, simulated()));
    debouncer_init(&patient, quiet, act, "patient");
    OK(debouncer_poke(&loop, &patient));
    OK(loop_run(&loop));
    expect_number("ms waited", (int64_t)loop.core.now, (int64_t)quiet);
    loop_destroy(&loop);
}

static void cannot_start(void)
{
    struct debouncer saver;

    OK(loop_init(&loop, simulated()));
    debouncer_init(&saver, 100, act, "save");
    out_of_memory = true;
    expect_number("result", debouncer_poke(&loop, &saver), -ENOMEM);
    out_of_memory = false;
    expect_number("result", debouncer_poke(&loop, &saver), 0);
    loop_destroy(&loop);
}

static struct debouncer restless;

static void act_and_poke(struct loop *given, void *name)
{
    act(given, name);
    if (given->core.now == 40) {
        OK(debouncer_poke(given, &restless));
    }
}

static void poked_by_its_action(void)
{
    OK(loop_init(&loop, simulated()));
    debouncer_init(&restless, 40, act_and_poke, "save");
    OK(debouncer_poke(&loop, &restless));
    OK(loop_run(&loop));
    loop_destroy(&loop);
    expect_output("save at 40 | save at 80");
}

const struct scenario scenarios[] = {
    {example, "the action runs once, when the latest poke is `quiet` ms old",
     "quiet is 100 ms; poke at 10, 60 and 140"},
    {two_bursts, "a debouncer that has acted can be poked again",
     "quiet is 30 ms; poke at 5, 50 and 60"},
    {poked_by_its_action, "a poke counts even when the action itself makes it",
     "quiet is 40 ms; poke once, and the first action pokes again"},
    {several, "each debouncer has its own delay, action and context",
     "set up slow (70 ms), quick (20) and idle (10); poke the first two"},
    {long_quiet, "the quiet time can be any uint64_t", "quiet is 58 days"},
    {cannot_start, "a poke returns the timer's error, or else 0",
     "poke twice; the first time, timer_start() fails with -ENOMEM"},
    {0}};
