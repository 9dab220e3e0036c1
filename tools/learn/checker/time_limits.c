#include "time_limits.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    LOOKS_PER_SECOND = 10,
    MOST_HOPELESS_LOOKS = LOOKS_PER_SECOND / 2,
    LEAST_WORK_PER_LOOK_MS = 2,
    SECONDS_TO_REPORT = 10
};

static pthread_t watched;
static void (*report_limit)(enum time_limit limit);
static _Atomic(int64_t) began;
static _Atomic(int64_t) most_work = 1000;
static atomic_int most_idle_looks = 4 * LOOKS_PER_SECOND;
static atomic_bool limited, hopeless;
static atomic_int idle_looks;

/** In ms. clock() would not do: on FreeBSD it ticks only 128 times a second. */
static int64_t work_so_far(void)
{
    struct timespec used = {0};

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (int64_t)used.tv_sec * 1000 + used.tv_nsec / 1000000;
}

static _Noreturn void stop_at(enum time_limit limit)
{
    report_limit(limit);
    pthread_kill(watched, SIGABRT);
    sleep(SECONDS_TO_REPORT);
    _Exit(1); /* The scenario has blocked that signal. */
}

/** Time passing proves nothing: on a crowded machine, work is slow too. */
static void *watch(void *unused)
{
    const struct timespec pause = {.tv_nsec = 1000000000 / LOOKS_PER_SECOND};

    (void)unused;
    for (;;) {
        int64_t before = work_so_far();

        nanosleep(&pause, NULL);
        if (work_so_far() - before < LEAST_WORK_PER_LOOK_MS) {
            idle_looks++;
        } else {
            idle_looks = 0;
        }
        if (limited && work_so_far() - began > most_work) {
            stop_at(LIMIT_OF_WORK);
        }
        if (limited &&
            idle_looks >= (hopeless ? MOST_HOPELESS_LOOKS : most_idle_looks)) {
            stop_at(LIMIT_OF_WAITING);
        }
    }
}

/* The thread blocks every signal, so as to take none meant for a scenario. */
int time_limits_init(void (*reached)(enum time_limit limit))
{
    sigset_t all;
    sigset_t usual;
    pthread_t thread;

    watched = pthread_self();
    report_limit = reached;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    int error = pthread_create(&thread, NULL, watch, NULL);

    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return error != 0 ? -error : -pthread_detach(thread);
}

void time_limits_restart(void)
{
    began = work_so_far();
    idle_looks = 0;
    hopeless = false;
    limited = true;
}

void time_limits_allow(int work_ms, int wait_ms)
{
    most_work = work_ms;
    most_idle_looks = wait_ms * LOOKS_PER_SECOND / 1000;
}

void time_limits_set_hopeless(bool is_hopeless)
{
    if (is_hopeless) {
        idle_looks = 0;
    }
    hopeless = is_hopeless;
}

void time_limits_lift(void)
{
    limited = false;
}
