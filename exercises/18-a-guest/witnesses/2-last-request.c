#include "sample.h"
#include "toy.h"

static struct toy libuv;

static void ask(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "timeout");
    toy_read(&libuv, say("stat"));
    guest_refresh(&libuv.guest);
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    toy_open(&libuv, runtime);
    toy_host(&libuv);
    MUST(set_timeout(runtime, (struct task){.run = ask}, 10));
}
