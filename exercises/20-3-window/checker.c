#include "checker.h"
#include "exercise.h"

#include <stdio.h>
#include <stdlib.h>

static int jobs, taken, received;
static bool has_ended;

static const char *next_job(void)
{
    static char job[16];

    expect(!has_ended, "no call of `next` after its NULL",
           "it was called again");
    has_ended = taken == jobs;
    if (has_ended) {
        return NULL;
    }
    snprintf(job, sizeof job, "%d", ++taken);
    note("take %s", job);
    return job;
}

static void receive(struct runtime *runtime, struct port *port, const char *job)
{
    (void)runtime;
    (void)port;
    expect_number("the next job", strtol(job, NULL, 10), ++received);
}

/** Plays the worker, on this thread. It finishes one job at a time. */
static void play(int count, size_t window)
{
    struct runtime runtime;
    struct channel channel;
    struct feed feed = {.next = next_job, .window = window};

    jobs = count;
    taken = received = 0;
    has_ended = false;
    OK(runtime_init(&runtime, simulated()));
    OK(channel_init(&channel));
    OK(port_listen(&runtime, &channel.ends[1], receive));
    OK(feed_start(&runtime, &channel.ends[0], &feed));
    for (int finished = 0;;) {
        OK(loop_run_mode(&runtime.loop, RUN_NOWAIT));
        OK(loop_run_mode(&runtime.loop, RUN_NOWAIT));
        if (finished == received) {
            break;
        }
        expect(!channel.is_closed, "an open port while a job is unanswered",
               "it was closed too soon");
        note("finish %d", ++finished);
        OK(port_post(&channel.ends[1], "done"));
    }
    note("%s", channel.is_closed ? "closed" : "open");
    port_stop(&channel.ends[0]);
    port_stop(&channel.ends[1]);
    channel_destroy(&channel);
    runtime_destroy(&runtime);
}

static void example(void)
{
    play(4, 2);
    expect_example();
}

static void narrow(void)
{
    play(2, 1);
    expect_output("take 1 | finish 1 | take 2 | finish 2 | closed");
}

static void wide(void)
{
    play(2, 5);
    expect_output("take 1 | take 2 | finish 1 | finish 2 | closed");
}

static void nothing(void)
{
    play(0, 3);
    expect_output("closed");
}

const struct scenario scenarios[] = {
    {example, "the window is kept full, and never more than full",
     "four jobs and a window of 2"},
    {narrow, "a window of 1 sends one job at a time", "two jobs"},
    {wide, "the port is closed once every job has been answered",
     "two jobs and a window of 5"},
    {nothing, "with no jobs, the port is closed at once", "no jobs"},
    {0},
};
