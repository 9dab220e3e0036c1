#include "wiring.h"

static struct loop loop;

static void announce(struct loop *self, struct pending *pending)
{
    print_line(&self->core, "%s", (char *)pending->context);
}

static struct pending entry(char *label)
{
    return (struct pending){.callback = announce, .context = label};
}

static void announce_hook(struct loop *self, struct hook *hook)
{
    (void)hook;
    print_line(&self->core, "%s", self->core.phase);
}

static void entries_run_oldest_first_and_once(void)
{
    struct pending a = entry("a"), b = entry("b"), c = entry("c");

    SUCCEEDS(loop_init(&loop, simulated()));
    pending_add(&loop.pending, &a);
    pending_add(&loop.pending, &b);
    pending_add(&loop.pending, &c);
    pending_add(&loop.pending, &a);
    CHECK(loop_is_alive(&loop));
    SUCCEEDS(loop_run(&loop));
    CHECK_OUTPUT("a b c");
    loop_destroy(&loop);
}

static void remove_other(struct loop *self, struct pending *pending)
{
    pending_remove(&self->pending, pending->context);
}

static void an_entry_can_be_removed_in_mid_round(void)
{
    struct pending b = entry("b"), c = entry("c");
    struct pending a = {.callback = remove_other, .context = &b};

    SUCCEEDS(loop_init(&loop, simulated()));
    pending_add(&loop.pending, &a);
    pending_add(&loop.pending, &b);
    pending_add(&loop.pending, &c);
    SUCCEEDS(loop_run(&loop));
    CHECK_OUTPUT("c");
    loop_destroy(&loop);
}

static void queue_again(struct loop *self, struct pending *pending)
{
    announce(self, pending);
    pending_add(&self->pending, pending);
}

static void one_round_precedes_idle_and_eight_follow_poll(void)
{
    struct pending again = {.callback = queue_again, .context = "p"};
    struct hook idle = {.callback = announce_hook}, check = idle;

    SUCCEEDS(loop_init(&loop, simulated()));
    SUCCEEDS(hook_start(&loop.idle, &idle));
    SUCCEEDS(hook_start(&loop.check, &check));
    pending_add(&loop.pending, &again);
    for (int i = 0; i < 2; i++) {
        turn(&loop);
        CHECK_OUTPUT("p idle p p p p p p p p check");
    }
    loop_destroy(&loop);
}

static void never_fires(struct loop *self, struct timer *timer)
{
    (void)timer;
    print_line(&self->core, "timer");
}

static void queue_from_hook(struct loop *self, struct hook *hook)
{
    pending_add(&self->pending, hook->context);
}

static void poll_does_not_wait_with_entries_queued(void)
{
    struct pending a = entry("a");
    struct hook prepare = {.callback = queue_from_hook, .context = &a};
    struct timer distant = {.callback = never_fires};

    SUCCEEDS(loop_init(&loop, simulated()));
    SUCCEEDS(timer_start(&loop.timers, &distant, 1000));
    SUCCEEDS(hook_start(&loop.prepare, &prepare));
    CHECK_EQUAL(loop_run_mode(&loop, RUN_ONCE), 1);
    CHECK_EQUAL(observed.last_timeout, 0);
    CHECK_OUTPUT("a");
    loop_destroy(&loop);
}

static void once_does_not_wait_after_running_an_entry(void)
{
    struct pending a = entry("a");
    struct timer distant = {.callback = never_fires};

    SUCCEEDS(loop_init(&loop, simulated()));
    SUCCEEDS(timer_start(&loop.timers, &distant, 1000));
    pending_add(&loop.pending, &a);
    CHECK_EQUAL(loop_run_mode(&loop, RUN_ONCE), 1);
    CHECK_EQUAL(observed.last_timeout, 0);
    CHECK_OUTPUT("a");
    loop_destroy(&loop);
}

CASES(CASE(entries_run_oldest_first_and_once),
      CASE(an_entry_can_be_removed_in_mid_round),
      CASE(one_round_precedes_idle_and_eight_follow_poll),
      CASE(poll_does_not_wait_with_entries_queued),
      CASE(once_does_not_wait_after_running_an_entry));
