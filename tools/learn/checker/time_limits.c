#include "time_limits.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    LOOKS_PER_SECOND = 10,
    MOST_IDLE_LOOKS = 4 * LOOKS_PER_SECOND,
    MOST_HOPELESS_LOOKS = LOOKS_PER_SECOND / 2,
    LEAST_WORK_PER_LOOK = CLOCKS_PER_SEC / LOOKS_PER_SECOND / 50,
    SECONDS_TO_REPORT = 10
};

static pthread_t watched;
static void (*report_limit)(enum time_limit limit);
static _Atomic(clock_t) began;
static _Atomic(clock_t) most_work = CLOCKS_PER_SEC;
static atomic_bool limited, hopeless;
static atomic_int idle_looks;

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
        clock_t before = clock();

        nanosleep(&pause, NULL);
        if (clock() - before < LEAST_WORK_PER_LOOK) {
            idle_looks++;
        } else {
            idle_looks = 0;
        }
        if (limited && clock() - began > most_work) {
            stop_at(LIMIT_OF_WORK);
        }
        if (limited &&
            idle_looks >= (hopeless ? MOST_HOPELESS_LOOKS : MOST_IDLE_LOOKS)) {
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
    began = clock();
    idle_looks = 0;
    hopeless = false;
    limited = true;
}

void time_limits_set_work(int ms)
{
    most_work = (clock_t)ms * (CLOCKS_PER_SEC / 1000);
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
