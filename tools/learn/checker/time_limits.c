#include "time_limits.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>
#include <unistd.h>

enum {
    BUSY_SECONDS = 1,
    BLOCKED_SECONDS = 4,
    LEAST_WORK_PER_SECOND = CLOCKS_PER_SEC / 50
};

static timer_t busy_limit;
static atomic_bool limited;
static atomic_int idle_seconds;

/** Time passing proves nothing: on a crowded machine, work is slow too. */
static void *watch_for_blocking(void *unused)
{
    (void)unused;
    while (!limited || idle_seconds < BLOCKED_SECONDS) {
        clock_t before = clock();

        sleep(1);
        if (clock() - before < LEAST_WORK_PER_SECOND) {
            idle_seconds++;
        } else {
            idle_seconds = 0;
        }
    }
    kill(getpid(), SIGVTALRM);
    return NULL;
}

/** The thread blocks every signal, so as to take none meant for a scenario. */
static int start_watching(void)
{
    sigset_t all;
    sigset_t usual;
    pthread_t thread;

    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    int error = pthread_create(&thread, NULL, watch_for_blocking, NULL);

    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return error != 0 ? -error : -pthread_detach(thread);
}

int time_limits_init(void)
{
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL,
                             .sigev_signo = SIGPROF};

    if (timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &busy_limit) != 0) {
        return -errno;
    }
    return start_watching();
}

static void set_busy_limit(int seconds)
{
    timer_settime(busy_limit, 0,
                  &(struct itimerspec){.it_value.tv_sec = seconds}, NULL);
}

void time_limits_restart(void)
{
    set_busy_limit(BUSY_SECONDS);
    idle_seconds = 0;
    limited = true;
}

void time_limits_lift(void)
{
    set_busy_limit(0);
    limited = false;
}
