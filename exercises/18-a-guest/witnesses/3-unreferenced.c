#include "sample.h"
#include "toy.h"

void script(struct runtime *runtime, void *context)
{
    static struct toy libuv;

    (void)context;
    toy_open(&libuv, runtime);
    libuv.unreferenced = true;
    toy_read(&libuv, say("signal"));
    toy_host(&libuv);
    MUST(set_immediate(runtime, say("immediate")));
}
