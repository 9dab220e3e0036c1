#include "sleep.h"

void script(struct runtime *runtime, void *context)
{
    (void)context;
    then_say(sleep_for(runtime, 10), "awake");
    console_log(runtime, "asleep");
}
