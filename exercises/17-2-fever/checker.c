#include "checker.h"
#include "delay_monitor.h"
#include "exercise.h"
#include "utilization.h"

#include <stdio.h>

static struct runtime runtime;
static struct mailer mailer;
static struct delay_monitor monitor;
static struct letter letters[200];
static int added, sent, replies;
static bool adding, late_post;
static uint64_t last_sent_at;

static void add_letter(void)
{
    adding = true;
    letters[added] = (struct letter){0};
    OK(mailer_add(&mailer, &letters[added++]));
    adding = false;
}

void send_letter(struct letter *letter)
{
    expect(!adding, "letters to be sent later",
           "one was sent inside mailer_add()");
    expect_number("the next letter", letter - letters, sent++);
    core_block(&runtime.loop.core, 2);
    last_sent_at = observed.simulation.now;
    if (replies > 0) {
        replies--;
        add_letter();
    }
}

static void add_letters(struct runtime *given, void *count)
{
    (void)given;
    for (int i = 0; i < *(int *)count; i++) {
        add_letter();
    }
}

static void add_one(struct runtime *given, void *context)
{
    (void)given;
    (void)context;
    add_letter();
}

static void stop(struct runtime *given, void *context)
{
    (void)context;
    loop_stop(&given->loop);
}

/** Adds `count` letters at 20 ms, and reads the instruments at 500 ms. */
static void examine(int count)
{
    char gap[40] = "healthy";

    added = sent = 0;
    mailer = (struct mailer){0};
    monitor = (struct delay_monitor){0};
    OK(runtime_init(&runtime, simulated()));
    struct utilization_mark start = utilization_now(&runtime.loop.poller);

    OK(delay_monitor_start(&monitor, &runtime.loop.timers, 10));
    OK(mailer_start(&runtime, &mailer));
    OK(set_timeout(&runtime, (struct task){add_letters, &count, NULL}, 20));
    OK(set_timeout(&runtime, (struct task){.run = stop}, 500));
    if (late_post) {
        OK(set_timeout(&runtime, (struct task){.run = add_one}, 300));
    }
    scope_drain(&runtime.scope);
    OK(loop_run(&runtime.loop));
    delay_monitor_stop(&monitor);
    if (monitor.gaps.max > 25) {
        snprintf(gap, sizeof gap, "%d ms", (int)monitor.gaps.max);
    }
    note("%d sent; busy %.0f%%; the longest gap is %s", sent,
         100 *
             utilization_between(start, utilization_now(&runtime.loop.poller)),
         gap);
    runtime_destroy(&runtime);
}

static void example(void)
{
    examine(5);
    expect_example();
}

static void no_rest(void)
{
    examine(8);
    expect_number("the time when the last was sent", (int64_t)last_sent_at, 36);
}

static void mailshot(void)
{
    examine(200);
    expect_output("200 sent; busy 80%; the longest gap is healthy");
}

static void correspondence(void)
{
    replies = 99;
    examine(1);
    expect_output("100 sent; busy 40%; the longest gap is healthy");
}

static void after_a_lull(void)
{
    late_post = true;
    examine(4);
    expect_output("5 sent; busy 2%; the longest gap is healthy");
}

const struct scenario scenarios[] = {
    {example, "the loop is busy only while it is sending",
     "five letters in 500 ms"},
    {no_rest, "the loop must not rest while there is something to send",
     "eight letters, added at 20 ms"},
    {mailshot, "no gap is over 25 ms", "200 letters at once"},
    {correspondence, "no gap is over 25 ms, even if letters beget letters",
     "sending each letter adds another, until there have been 100"},
    {after_a_lull, "a letter is sent even if the outbox has emptied before",
     "four letters at 20 ms, and one more at 300"},
    {0}};
