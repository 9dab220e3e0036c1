/*
 * Node's questions about its default loop, answered by ours. Every other loop,
 * such as a worker's, is left to libuv.
 */
#include "bridge.h"

#include "trace.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

ANSWER(uv_default_loop);
ANSWER(uv_run);
ANSWER(uv_stop);
ANSWER(uv_loop_alive);
ANSWER(uv_now);
ANSWER(uv_update_time);
ANSWER(uv_metrics_idle_time);
ANSWER(uv_metrics_info);

enum {
    OLDEST_LIBUV = 0x012c02 /* 1.44.2, a byte for each number. */
};

struct loop our_loop;
static uv_loop_t *_Atomic adopted;
static uint64_t idle_ns;

bool is_adopted(const uv_loop_t *loop)
{
    return loop == adopted;
}

/** Node wants its idle time in ns, and our loop counts only whole ms. */
static int timed_wait(void *context, int timeout, kernel_wait *ask,
                      void *poller)
{
    uint64_t before = timeout != 0 ? uv_hrtime() : 0;
    int count = ask(poller, timeout);

    (void)context;
    idle_ns += timeout != 0 ? uv_hrtime() - before : 0;
    return count;
}

static void adopt(uv_loop_t *loop)
{
    static struct trace_printer printer;
    struct options options = {.clock = real_clock()};

    must(uv_version() < OLDEST_LIBUV ? -ENOTSUP : 0,
         "host a libuv older than 1.44.2");
    options.clock.wait = timed_wait;
    if (was_asked_to("trace")) {
        options.tracer = printing_tracer(&printer);
    }
    must(loop_init(&our_loop, options), "make a loop");
    poller_measure_idle(&our_loop.poller);
    invite_libuv(loop);
    adopted = loop;
}

static uv_loop_t *our_uv_default_loop(void)
{
    uv_loop_t *loop = real_uv_default_loop();

    if (adopted == NULL && loop != NULL) {
        adopt(loop);
    }
    return loop;
}

/* libuv numbers its three modes as we do. */
static int our_uv_run(uv_loop_t *loop, int mode)
{
    if (!is_adopted(loop)) {
        return real_uv_run(loop, mode);
    }
    if (was_asked_to("prove")) {
        puts("Node called our uv_run.");
        fflush(stdout);
        _Exit(EXIT_SUCCESS);
    }
    /* A chore may be the very thing that the caller is waiting for. */
    if (mode == RUN_ONCE && libuv_guest.timeout(&libuv_guest) == 0) {
        mode = RUN_NOWAIT;
    }
    guest_refresh(&libuv_guest);
    return must(loop_run_mode(&our_loop, (enum run_mode)mode), "run the loop");
}

static void our_uv_stop(uv_loop_t *loop)
{
    if (is_adopted(loop)) {
        loop_stop(&our_loop);
    } else {
        real_uv_stop(loop);
    }
}

static int our_uv_loop_alive(const uv_loop_t *loop)
{
    if (!is_adopted(loop)) {
        return real_uv_loop_alive(loop);
    }
    guest_refresh(&libuv_guest);
    return loop_is_alive(&our_loop);
}

static uint64_t our_uv_now(const uv_loop_t *loop)
{
    return is_adopted(loop) ? our_loop.core.now : real_uv_now(loop);
}

static void our_uv_update_time(uv_loop_t *loop)
{
    if (is_adopted(loop)) {
        core_update_time(&our_loop.core, READ_BY_LOOP);
    } else {
        real_uv_update_time(loop);
    }
}

static uint64_t our_uv_metrics_idle_time(uv_loop_t *loop)
{
    return is_adopted(loop) ? idle_ns : real_uv_metrics_idle_time(loop);
}

/* The first count is of turns. The others are of events, which libuv knows. */
static int our_uv_metrics_info(uv_loop_t *loop, uint64_t *counts)
{
    int result = real_uv_metrics_info(loop, counts);

    if (is_adopted(loop)) {
        counts[0] = our_loop.polls;
    }
    return result;
}
