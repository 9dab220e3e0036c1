/* Runs your server on the real clock, until you press Ctrl-C. */
#include "demo.h"
#include "exercise.h"

static void start(struct runtime *runtime, void *server)
{
    int port = (int)MUST(server_start(runtime, server));

    console_log(runtime, "http://127.0.0.1:%d/book.md", port);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct runtime runtime;
    struct server server = {.patience = 10000};

    MUST(runtime_init(&runtime, demo_options(&demo, argc, argv)));
    MUST(runtime_run(&runtime, (struct task){start, &server, NULL}));
    runtime_destroy(&runtime);
    return 0;
}
