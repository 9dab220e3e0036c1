#include "faults.h"
#include "greeter.h"
#include "wiring.h"
#include "workload.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>

static struct runtime runtime;
static struct rlimit usual_limit;

/**
 * Runs the workload in trouble, calls `relent`, and runs it again on the same
 * loop. Returns how many errors the first run met.
 */
static int survive(enum pool_staff staff, void (*relent)(void))
{
    long blocks = live_blocks();
    int descriptors = open_descriptors();
    int errors = 1;

    if (runtime_init(&runtime, simulated()) < 0) {
        relent();
    } else {
        runtime.loop.pool.staff = staff;
        errors = run_workload(&runtime);
        relent();
        CHECK_EQUAL(run_workload(&runtime), 0);
        runtime_destroy(&runtime);
    }
    CHECK_EQUAL(live_blocks(), blocks);
    CHECK_EQUAL(open_descriptors(), descriptors);
    return errors;
}

static long faults;

static void end_faults(void)
{
    faults = fault_end();
}

static void fail_each(enum fault fault, enum pool_staff staff)
{
    long tried = 0, reported = 0;
    int errors;

    do {
        fault_plan(fault, tried++);
        errors = survive(staff, end_faults);
        reported += errors > 0;
    } while (faults > 0);
    CHECK_EQUAL(errors, 0);
    /* The rest are made good in silence: a missing fourth thread, say. */
    CHECK(reported > 20);
    printf("%ld %s failed in turn; %ld came back as errors\n", tried - 1,
           fault == FAULT_ALLOCATION ? "allocations" : "system calls",
           reported);
}

static void each_allocation_fails_in_turn(void)
{
    fail_each(FAULT_ALLOCATION, POOL_THREADS);
}

/** Threads reorder the calls, so only the run without them visits every one. */
static void each_system_call_fails_in_turn(void)
{
    fail_each(FAULT_SYSTEM_CALL, POOL_AT_ONCE);
    fail_each(FAULT_SYSTEM_CALL, POOL_THREADS);
}

static void a_connect_that_fails_at_once_is_reported_in_pending(void)
{
    struct loop loop;
    struct listener listener = {.on_connection = greet_visitor};
    struct stream stream = {0};
    struct stream_request request = labelled("connect");

    SUCCEEDS(loop_init(&loop, simulated()));
    int port = tcp_listen(&loop.streams, &listener, "127.0.0.1", 0);

    fault_plan(FAULT_SYSTEM_CALL, 5); /* After socket() and four fcntl(). */
    SUCCEEDS(tcp_connect(&loop.streams, &stream, &request, "127.0.0.1", port));
    CHECK_EQUAL(fault_end(), 1);
    listener_close(&listener);
    CHECK_OUTPUT("");
    SUCCEEDS(loop_run(&loop));
    CHECK_OUTPUT("connect:no-memory@pending");
    wind_up(&loop, &stream);
}

static void restore_limit(void)
{
    SUCCEEDS(setrlimit(RLIMIT_NOFILE, &usual_limit));
}

static void descriptors_run_out_at_each_point(void)
{
    int lowest_free = socket(AF_UNIX, SOCK_STREAM, 0);
    struct rlimit limit;

    SUCCEEDS(close(lowest_free));
    SUCCEEDS(getrlimit(RLIMIT_NOFILE, &usual_limit));
    limit = (struct rlimit){(rlim_t)lowest_free - 1, usual_limit.rlim_max};
    do {
        CHECK(++limit.rlim_cur < 256);
        SUCCEEDS(setrlimit(RLIMIT_NOFILE, &limit));
    } while (survive(POOL_THREADS, restore_limit) > 0);
    CHECK(limit.rlim_cur >= (rlim_t)lowest_free + 5);
}

static void half_of_all_calls_are_interrupted(void)
{
    for (long interrupted = 0; interrupted < 1000; interrupted += faults) {
        fault_plan(FAULT_EINTR, 0);
        CHECK_EQUAL(survive(POOL_THREADS, end_faults), 0);
        CHECK(faults > 0);
    }
}

static atomic_int signals;

static void count_signal(int number)
{
    (void)number;
    signals++;
}

static uint64_t true_time(void)
{
    return real_clock().read(NULL, READ_BY_PROGRAM);
}

static void note_time(struct loop *loop, struct timer *timer)
{
    (void)loop;
    *(uint64_t *)timer->context = true_time();
}

/** One wait, however often it is interrupted, and the timer is not early. */
static void check_long_wait(struct loop *loop)
{
    uint64_t fired = 0;
    uint64_t start = core_update_time(&loop->core, READ_BY_PROGRAM);
    struct timer timer = {.callback = note_time, .context = &fired};

    SUCCEEDS(timer_start(&loop->timers, &timer, 20));
    SUCCEEDS(loop_run_mode(loop, RUN_ONCE));
    CHECK(fired >= start + 20);
}

static void real_signals_rain_down(void)
{
    struct sigaction action = {.sa_handler = count_signal}; /* No SA_RESTART. */
    struct timeval period = {.tv_usec = 200};

    signals = 0;
    SUCCEEDS(sigaction(SIGALRM, &action, NULL));
    SUCCEEDS(setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL));
    while (signals < 500) {
        SUCCEEDS(runtime_init(&runtime, real()));
        check_long_wait(&runtime.loop);
        CHECK_EQUAL(run_workload(&runtime), 0);
        runtime_destroy(&runtime);
    }
    SUCCEEDS(setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL));
}

CASES(CASE(each_allocation_fails_in_turn), CASE(each_system_call_fails_in_turn),
      CASE(a_connect_that_fails_at_once_is_reported_in_pending),
      CASE(descriptors_run_out_at_each_point),
      CASE(half_of_all_calls_are_interrupted), CASE(real_signals_rain_down));
