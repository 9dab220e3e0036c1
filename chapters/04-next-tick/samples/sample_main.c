#include "sample.h"

int main(int argc, char **argv)
{
    struct demo demo;
    struct runtime runtime;

    MUST(runtime_init(&runtime, demo_options(&demo, argc, argv)));
    int code = (int)MUST(runtime_run(&runtime, (struct task){.run = script}));

    runtime_destroy(&runtime);
    return code;
}
