#include "sample.h"
#include "toy.h"

static void after_stat(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "stat");
    MUST(set_timeout(runtime, say("timeout"), 0));
    MUST(set_immediate(runtime, say("immediate")));
}

void script(struct runtime *runtime, void *context)
{
    static struct toy libuv;

    (void)context;
    toy_open(&libuv, runtime);
    toy_read(&libuv, (struct task){.run = after_stat});
    toy_host(&libuv);
}
