/* The main thread asks, and a worker does the arithmetic. */
#include "demo.h"
#include "workers.h"

#include <stdio.h>
#include <stdlib.h>

static long count_primes(long limit)
{
    long count = 0;

    for (long number = 2; number < limit; number++) {
        long factor = 2;

        while (factor * factor <= number && number % factor != 0) {
            factor++;
        }
        count += factor * factor > number;
    }
    return count;
}

static void on_question(struct runtime *runtime, struct port *port,
                        const char *limit)
{
    char answer[64];

    (void)runtime;
    snprintf(answer, sizeof answer, "%ld primes below %s",
             count_primes(strtol(limit, NULL, 10)), limit);
    MUST(port_post(port, answer));
}

static void worker_script(struct runtime *runtime, void *worker)
{
    MUST(port_listen(runtime, worker_parent_port(worker), on_question));
}

static void on_answer(struct runtime *runtime, struct port *port,
                      const char *answer)
{
    int *owed = port->context;

    console_log(runtime, "%s", answer);
    if (--*owed == 0) {
        port_close(port);
    }
}

static void on_worker_exit(struct runtime *runtime, void *context)
{
    const struct worker *worker = context;

    console_log(runtime, "exit %d", worker->code);
}

static void main_script(struct runtime *runtime, void *worker)
{
    static int owed = 2;
    struct port *port = worker_port(worker);

    port->context = &owed;
    MUST(port_listen(runtime, port, on_answer));
    MUST(port_post(port, "100000"));
    MUST(port_post(port, "100"));
    console_log(runtime, "asked");
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct runtime runtime;
    struct worker worker = {.script = {worker_script, &worker, NULL},
                            .on_exit = {on_worker_exit, &worker, "exit"}};

    MUST(runtime_init(&runtime, demo_options(&demo, argc, argv)));
    MUST(worker_start(&worker, &runtime, (struct options){0}));
    MUST(runtime_run(&runtime, (struct task){main_script, &worker, NULL}));
    worker_destroy(&worker);
    runtime_destroy(&runtime);
    return 0;
}
