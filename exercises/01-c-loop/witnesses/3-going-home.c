#include "twin.h"

#include <limits.h>
#include <stdlib.h>

static struct clock simulated;

/** A simulated clock would be through even an endless sleep at a stroke. */
static void sleep_in_earnest(void *context, uint64_t ms)
{
    if (ms > INT_MAX) {
        print("(asleep for ever)");
        exit(0);
    }
    simulated.sleep(context, ms);
}

static void script(void)
{
    simulated = loop.core.clock;
    loop.core.clock.sleep = sleep_in_earnest;
    after(100, say("toast"));
    MUST(loop_run(&loop));
    print("exit");
}
