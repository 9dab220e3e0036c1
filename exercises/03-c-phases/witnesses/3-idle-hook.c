#include "twin.h"

static void stay_awake(struct loop *running, struct hook *hook)
{
    (void)running;
    (void)hook;
}

static struct hook keep_awake = {.callback = stay_awake};

static void start_soon(void)
{
    hook_stop(&loop.idle, &keep_awake);
    after(10, say("soon"));
}

static void script(void)
{
    MUST(hook_start(&loop.idle, &keep_awake));
    once_in(&loop.check, say_then(NULL, start_soon));
    after(500, say("late"));
}
