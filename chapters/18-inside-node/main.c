/* Two loops, one thread, and one place to sleep. */
#include "samples/toy.h"

static void after_read(struct runtime *runtime, void *toy)
{
    console_log(runtime, "guest: read");
    toy_after(toy, 100, say("guest: timer"));
    MUST(set_timeout(runtime, say("host: timeout"), 0));
    MUST(set_immediate(runtime, say("host: immediate")));
}

static void visit(struct runtime *runtime, void *toy)
{
    toy_open(toy, runtime);
    toy_read(toy, (struct task){.run = after_read, .context = toy});
    toy_host(toy);
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct runtime runtime;
    struct toy toy = {0};

    MUST(runtime_init(&runtime, demo_options(&demo, argc, argv)));
    MUST(runtime_run(&runtime, (struct task){.run = visit, .context = &toy}));
    runtime_destroy(&runtime);
    toy_close(&toy);
    return 0;
}
