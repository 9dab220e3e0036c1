#include "sample.h"
#include "toy.h"

static struct toy toy;

static void on_timeout(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "timeout");
    MUST(set_immediate(runtime, say("immediate")));
    toy_read(&toy, say("read"));
    toy_after(&toy, 0, say("zero"));
    guest_refresh(&toy.guest);
}

static void on_last(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "last");
    toy_read(&toy, say("again"));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    toy_open(&toy, runtime);
    toy_host(&toy);
    MUST(set_timeout(runtime, (struct task){.run = on_timeout}, 10));
    MUST(set_timeout(runtime, (struct task){.run = on_last}, 20));
}
