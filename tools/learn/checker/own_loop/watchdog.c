/* Stops a program on the learner's loop that would never end, and says why on
 * standard error. The grader defines WORK_MS and WAIT_MS. */
#include "time_limits.h"

#include <stdio.h>

#ifndef WORK_MS
#define WORK_MS 1000
#define WAIT_MS 4000
#endif

static void report_limit(enum time_limit limit)
{
    fputs(limit == LIMIT_OF_WORK ? "Watchdog: work\n" : "Watchdog: wait\n",
          stderr);
}

/** The main() may be anyone's, so this does not wait to be called. */
__attribute__((constructor)) static void start_watching(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0); /* A crash must lose no line. */
    if (time_limits_init(report_limit) == 0) {
        time_limits_allow(WORK_MS, WAIT_MS);
        time_limits_restart();
    }
}

/** AddressSanitizer calls this before its report, which can take a while. */
void __asan_on_error(void)
{
    time_limits_lift();
}
