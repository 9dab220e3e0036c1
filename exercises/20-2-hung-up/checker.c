#include "checker.h"
#include "exercise.h"

#include <ctype.h>
#include <stdio.h>

static struct worker worker;

static void shout(struct runtime *runtime, struct port *port, const char *word)
{
    char answer[16];

    (void)runtime;
    snprintf(answer, sizeof answer, "%s", word);
    for (char *letter = answer; *letter != '\0'; letter++) {
        *letter = (char)toupper((unsigned char)*letter);
    }
    (void)port_post(port, answer);
}

static void serve(struct runtime *runtime, void *context)
{
    (void)context;
    (void)port_listen(runtime, worker_parent_port(&worker), shout);
}

static void report_exit(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "exit %d", worker.code);
}

static void play(const char *const words[], size_t count)
{
    struct runtime runtime;
    struct shouting shouting = {&worker, words, count, 0};

    worker = (struct worker){.script.run = serve, .on_exit.run = report_exit};
    OK(runtime_init(&runtime, simulated()));
    OK(worker_start(&worker, &runtime, (struct options){0}));
    OK(shout_all(&runtime, &shouting));
    OK(loop_run(&runtime.loop));
    worker_destroy(&worker);
    runtime_destroy(&runtime);
}

static void example(void)
{
    play((const char *[]){"one", "two"}, 2);
    expect_example();
}

static void repeats(void)
{
    play((const char *[]){"a", "b", "a", "b", "a"}, 5);
    expect_output("A | B | A | B | A | exit 0");
}

static void nothing(void)
{
    play(NULL, 0);
    expect_output("exit 0");
}

const struct scenario scenarios[] = {
    {example, "every answer is printed, and the worker then ends by itself",
     "two words"},
    {repeats, "every answer is printed, however many there are",
     "five words, some of them the same"},
    {nothing, "the worker ends even if there are no words", "no words"},
    {0},
};
