#include "check.h"

#include "../samples/toy.h"

static struct runtime runtime;
static struct toy toy;

static void set_up(void)
{
    CHECK_EQUAL(runtime_init(&runtime, simulated()), 0);
    toy_open(&toy, &runtime);
}

static void run_to_the_end(void)
{
    CHECK_EQUAL(loop_run(&runtime.loop), 0);
    runtime_destroy(&runtime);
    toy_close(&toy);
}

static void say_phase(struct runtime *given, void *label)
{
    console_log(given, "%s:%s:%d", (char *)label, given->loop.core.phase,
                (int)given->loop.core.now);
}

static void io_runs_in_poll_and_timers_in_the_pass(void)
{
    set_up();
    toy_read(&toy, (struct task){.run = say_phase, .context = "read"});
    toy_after(&toy, 500, (struct task){.run = say_phase, .context = "timer"});
    toy_host(&toy);
    run_to_the_end();
    CHECK_OUTPUT("read:poll:0 timer:timers:500");
    CHECK_EQUAL(observed.waits, 2);
}

static void an_unreferenced_guest_is_heard_but_keeps_nothing_alive(void)
{
    set_up();
    toy.unreferenced = true;
    toy_read(&toy, say("read"));
    toy_after(&toy, 500, say("never"));
    toy_host(&toy);
    CHECK(!loop_is_alive(&runtime.loop));
    CHECK_EQUAL(set_timeout(&runtime, say("timeout"), 10), 0);
    run_to_the_end();
    CHECK_OUTPUT("read timeout");
}

static void leave(struct runtime *given, void *context)
{
    (void)given;
    (void)context;
    toy_after(&toy, 5, say("never"));
    guest_stop(&toy.guest);
}

static void a_guest_may_leave_during_its_chores(void)
{
    set_up();
    toy_after(&toy, 0, (struct task){.run = leave});
    toy_host(&toy);
    CHECK_EQUAL(set_timeout(&runtime, say("timeout"), 10), 0);
    run_to_the_end();
    CHECK_OUTPUT("timeout");
}

static void a_failed_start_leaves_nothing_behind(void)
{
    struct loop *loop = &runtime.loop;

    set_up();
    toy_read(&toy, say("never"));
    struct guest guest = toy.guest;

    guest.fd = -1;
    CHECK_EQUAL(
        guest_start(&guest, &loop->poller, &loop->prepare, &loop->timers),
        -EBADF);
    CHECK(!guest.hook.handle.active);
    run_to_the_end();
    CHECK_OUTPUT("");
}

CASES(CASE(io_runs_in_poll_and_timers_in_the_pass),
      CASE(an_unreferenced_guest_is_heard_but_keeps_nothing_alive),
      CASE(a_guest_may_leave_during_its_chores),
      CASE(a_failed_start_leaves_nothing_behind));
