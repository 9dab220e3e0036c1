#include "scripts.h"
#include "toy.h"

#include <fcntl.h>
#include <stdlib.h>

static struct runtime runtime;
static struct toy toy;
static int turns;
static bool memory_is_short;

/* NOLINTNEXTLINE(readability-redundant-declaration) */
void *__real_realloc(void *memory, size_t size);

void *__wrap_realloc(void *memory, size_t size)
{
    return memory_is_short ? NULL : __real_realloc(memory, size);
}

static void count_turn(struct guest *guest, bool may_poll)
{
    expect(++turns < 1000, "a host that gets on with its own work",
           "it gives the guest turn after turn");
    expect(!may_poll || strcmp(runtime.loop.core.phase, "poll") == 0,
           "only turns in the poll phase may poll",
           "a turn in another phase was allowed to");
    toy_run_turn(guest, may_poll);
}

static void note_error(struct guest *guest, int error)
{
    memory_is_short = false;
    expect(!guest->watcher.handle.active,
           "a guest that is stopped before on_error is called",
           "its watcher is still active");
    note("%s", error == -ENOMEM ? "no-memory" : "refused");
}

static void report(struct runtime *given, void *label)
{
    note("%s in %s at %d", (char *)label, given->loop.core.phase,
         (int)observed.simulation.now);
}

static struct task reporting(char *label)
{
    return (struct task){.run = report, .context = label};
}

static void set_up(void)
{
    turns = 0;
    OK(runtime_init(&runtime, simulated()));
    toy_open(&toy, &runtime);
    toy.guest.run_turn = count_turn;
    toy.guest.on_error = note_error;
}

static int start(void)
{
    struct loop *loop = &runtime.loop;

    return guest_start(&toy.guest, &loop->poller, &loop->prepare,
                       &loop->timers);
}

static void lose_patience(struct loop *loop, struct timer *timer)
{
    (void)loop;
    (void)timer;
    fail("a loop that ends when its work is done",
         "it is still alive, and asleep, after an hour");
}

/** A timer would need memory, so without that we only look, and never wait. */
static void run(void)
{
    struct timer patience = {.callback = lose_patience};

    if (memory_is_short) {
        OK(loop_run_mode(&runtime.loop, RUN_NOWAIT));
        return;
    }
    handle_unref(&runtime.loop.core, &patience.handle);
    OK(timer_start(&runtime.loop.timers, &patience, 3600000));
    OK(loop_run(&runtime.loop));
    timer_stop(&runtime.loop.timers, &patience);
}

static void finish(void)
{
    run();
    runtime_destroy(&runtime);
    toy_close(&toy);
}

static void a_read(void)
{
    set_up();
    toy_read(&toy, reporting("read"));
    OK(start());
    finish();
    expect_output("read in poll at 0");
}

static void example(void)
{
    set_up();
    toy_read(&toy, reporting("read"));
    toy_after(&toy, 250, reporting("timer"));
    OK(start());
    finish();
    expect_example();
}

static void chores_come_first(void)
{
    set_up();
    toy_read(&toy, say("read"));
    OK(start());
    OK(set_immediate(&runtime, say("immediate")));
    finish();
    expect_output("read immediate");
}

SCRIPT(ask_for_more)
{
    (void)runtime;
    toy_read(&toy, reporting("read"));
    toy_after(&toy, 30, reporting("timer"));
    guest_refresh(&toy.guest);
}

static void used_from_outside(void)
{
    set_up();
    OK(start());
    expect(!loop_is_alive(&runtime.loop), "a loop with no reason to live",
           "a guest that is not alive keeps it alive");
    OK(set_timeout(&runtime, TASK(ask_for_more), 10));
    finish();
    expect_output("read in poll at 10 | timer in timers at 40");
}

static void unreferenced(void)
{
    set_up();
    toy.unreferenced = true;
    toy_read(&toy, say("read"));
    toy_after(&toy, 20, say("timer"));
    OK(start());
    OK(set_timeout(&runtime, say("timeout"), 50));
    run();
    toy_after(&toy, 20, say("too-late"));
    OK(set_timeout(&runtime, say("last"), 5));
    finish();
    expect_output("read timer timeout last");
}

SCRIPT(cancel_timer)
{
    (void)runtime;
    toy.sleeper.run = NULL;
    guest_refresh(&toy.guest);
}

static void sleeps(void)
{
    set_up();
    toy_after(&toy, 20, say("cancelled"));
    OK(start());
    OK(set_timeout(&runtime, TASK(cancel_timer), 10));
    OK(set_timeout(&runtime, say("timeout"), 500));
    finish();
    expect_output("timeout");
    expect_number("the guest's turns", turns, 0);
    expect_number("the host's waits", observed.waits, 2);
}

SCRIPT(keep_busy)
{
    (void)runtime;
    toy_after(&toy, 0, TASK(keep_busy));
}

static void busy_guest(void)
{
    set_up();
    toy_after(&toy, 0, TASK(keep_busy));
    OK(start());
    OK(set_timeout(&runtime, say("timeout"), 500));
    OK(loop_run_mode(&runtime.loop, RUN_ONCE));
    expect_number("the timeout of the host's wait", observed.last_timeout, 0);
    OK(set_immediate(&runtime, TASK(cancel_timer)));
    finish();
    expect_output("timeout");
}

SCRIPT(leave)
{
    (void)runtime;
    toy_read(&toy, say("read"));
    toy_after(&toy, 5, say("timer"));
    guest_stop(&toy.guest);
}

static void leave_after(uint64_t ms)
{
    set_up();
    toy_after(&toy, ms, TASK(leave));
    OK(start());
    OK(set_timeout(&runtime, say("timeout"), 50));
    run();
    expect_output("timeout");
    expect_number("the guest's turns", turns, 1);
    OK(start());
    finish();
    expect_output("timer read");
}

static void leaves(void)
{
    leave_after(0);
    leave_after(10);
}

SCRIPT(show_the_door)
{
    (void)runtime;
    guest_stop(&toy.guest);
}

static void is_sent_away(void)
{
    set_up();
    toy_after(&toy, 20, say("timer"));
    OK(start());
    OK(set_timeout(&runtime, TASK(show_the_door), 10));
    OK(set_timeout(&runtime, say("timeout"), 50));
    finish();
    expect_output("timeout");
}

static void cannot_start(void)
{
    set_up();
    int fd = toy.guest.fd;

    toy.guest.fd = -1;
    toy_after(&toy, 5, say("timer"));
    expect_number("the result", start(), -EBADF);
    toy.guest.fd = fd;
    OK(set_timeout(&runtime, say("timeout"), 50));
    finish();
    expect_output("timeout");
}

static void is_refused(void)
{
    set_up();
    close(toy.guest.fd);
    toy.guest.fd = (int)OK(open(".", O_RDONLY));
    toy_after(&toy, 5, say("timer"));
    OK(start());
    OK(set_timeout(&runtime, say("timeout"), 50));
    finish();
    expect_output("refused timeout");
}

static void has_no_memory(void)
{
    set_up();
    toy_after(&toy, 5, say("timer"));
    OK(start());
    memory_is_short = true;
    run();
    memory_is_short = false;
    finish();
    expect_output("no-memory");
}

const struct scenario scenarios[] = {
    {a_read, "the guest's I/O is heard, and then the loop ends",
     "a guest that has been asked for one read"},
    {example, "the guest's timeout is honoured", "a read, and a timer at 250"},
    {chores_come_first, "chores that are due are done before the host waits",
     "a read and an immediate, both asked for before the first turn"},
    {used_from_outside, "the guest keeps the host alive exactly while it is",
     "at 10 ms, the host's last timeout gives the guest a read and a timer"},
    {unreferenced, "a guest that is not alive is served, but not waited for",
     "its read and timer come before the host's last timeout; then one after"},
    {sleeps, "a guest with nothing to do does not wake the host",
     "its timer for 20 ms is cancelled at 10; the host has a timeout at 500"},
    {busy_guest, "a busy guest keeps the host awake, but does not starve it",
     "its chores always leave more, until the host's immediate ends them"},
    {is_sent_away, "a stopped guest gets no more turns",
     "its timer is due at 20 ms, and it is stopped at 10"},
    {leaves, "a guest may be stopped during its own turn, and started again",
     "its timer asks for a read and another timer, and then stops it"},
    {cannot_start, "a start that fails leaves nothing started",
     "its descriptor is -1, and its timer is due before the host's"},
    {is_refused, "a guest whose descriptor is refused is stopped, then told",
     "its descriptor is a folder's, which cannot be watched"},
    {has_no_memory, "a guest that cannot be timed is stopped, then told",
     "it has a timer, and the heap cannot grow"},
    {0},
};
