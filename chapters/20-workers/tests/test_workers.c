#include "check.h"
#include "workers.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MANY = 5000
};

static struct runtime runtime;
static struct worker worker;
static long heard;

static void report_exit(struct runtime *given, void *context)
{
    (void)context;
    console_log(given, "heard:%ld exit:%d", heard, worker.code);
}

static void count_in_order(struct runtime *given, struct port *port,
                           const char *message)
{
    (void)given;
    CHECK_EQUAL(strtol(message, NULL, 10), heard);
    if (++heard == MANY) {
        port_close(port);
    }
}

static void post_many(struct port *port)
{
    char number[16];

    for (int i = 0; i < MANY; i++) {
        snprintf(number, sizeof number, "%d", i);
        CHECK_EQUAL(port_post(port, number), 0);
    }
}

static void start(void (*run)(struct runtime *runtime, void *context))
{
    heard = 0;
    worker = (struct worker){.script.run = run, .on_exit.run = report_exit};
    CHECK_EQUAL(runtime_init(&runtime, simulated()), 0);
    CHECK_EQUAL(worker_start(&worker, &runtime, (struct options){0}), 0);
    CHECK_EQUAL(port_listen(&runtime, worker_port(&worker), count_in_order), 0);
}

static void finish(void)
{
    CHECK_EQUAL(loop_run(&runtime.loop), 0);
    CHECK_EQUAL(port_post(worker_port(&worker), "too late"), 0);
    worker_terminate(&worker);
    worker_destroy(&worker);
    runtime_destroy(&runtime);
}

static void echo(struct runtime *given, struct port *port, const char *message)
{
    (void)given;
    CHECK_EQUAL(port_post(port, message), 0);
}

static void serve(struct runtime *given, void *context)
{
    (void)context;
    CHECK_EQUAL(port_listen(given, worker_parent_port(&worker), echo), 0);
}

static void messages_keep_their_order_both_ways(void)
{
    start(serve);
    post_many(worker_port(&worker));
    finish();
    CHECK_OUTPUT("heard:5000 exit:0");
}

static void flood_and_exit(struct runtime *given, void *context)
{
    (void)context;
    post_many(worker_parent_port(&worker));
    process_exit(given, 7);
}

static void exit_comes_after_every_message_and_ends_only_the_worker(void)
{
    start(flood_and_exit);
    finish();
    CHECK_OUTPUT("heard:5000 exit:7");
}

static void a_terminated_worker_exits_with_1(void)
{
    start(serve);
    worker_terminate(&worker);
    finish();
    CHECK_OUTPUT("heard:0 exit:1");
}

static void a_running_worker_can_be_destroyed(void)
{
    start(serve);
    post_many(worker_port(&worker));
    worker_destroy(&worker);
    CHECK(!loop_is_alive(&runtime.loop));
    runtime_destroy(&runtime);
    CHECK_OUTPUT("");
}

/** Allows one more descriptor at each try, so that every step fails in turn. */
static void a_failed_start_leaves_nothing_behind(void)
{
    struct rlimit usual;
    int failures = 0;

    CHECK_EQUAL(runtime_init(&runtime, simulated()), 0);
    CHECK_EQUAL(getrlimit(RLIMIT_NOFILE, &usual), 0);
    int lowest = dup(STDERR_FILENO);

    close(lowest);
    for (;; failures++) {
        struct rlimit few = {(rlim_t)lowest + (rlim_t)failures, usual.rlim_max};

        worker = (struct worker){.script.run = serve};
        CHECK_EQUAL(setrlimit(RLIMIT_NOFILE, &few), 0);
        int error = worker_start(&worker, &runtime, (struct options){0});

        CHECK_EQUAL(setrlimit(RLIMIT_NOFILE, &usual), 0);
        if (error == 0) {
            break;
        }
        CHECK_EQUAL(error, -EMFILE);
        CHECK(!loop_is_alive(&runtime.loop));
        CHECK_EQUAL(dup(STDERR_FILENO), lowest);
        close(lowest);
    }
    CHECK(failures >= 4);
    worker_destroy(&worker);
    runtime_destroy(&runtime);
}

CASES(CASE(messages_keep_their_order_both_ways),
      CASE(exit_comes_after_every_message_and_ends_only_the_worker),
      CASE(a_terminated_worker_exits_with_1),
      CASE(a_running_worker_can_be_destroyed),
      CASE(a_failed_start_leaves_nothing_behind));
