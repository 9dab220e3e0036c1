#include "checker.h"
#include "exercise.h"

static struct runtime runtime;

static int now(void)
{
    return (int)observed.simulation.now;
}

static void run(void (*script)(struct runtime *, void *))
{
    OK(runtime_init(&runtime, simulated()));
    int code = (int)OK(runtime_run(&runtime, (struct task){.run = script}));

    note("code %d at %d", code, now());
    runtime_destroy(&runtime);
}

static void at(int ms, void (*action)(struct runtime *, void *))
{
    OK(set_timeout(&runtime, (struct task){.run = action}, ms));
}

#define STEP(name)                                                             \
    static void name(__attribute__((unused)) struct runtime *unused,           \
                     __attribute__((unused)) void *context)

static struct logger logger;

static void start(void)
{
    OK(logger_start(&runtime, &logger));
    logger_add(&runtime, &logger, "started");
}

STEP(crash)
{
    logger_add(&runtime, &logger, "about to fail");
    throw_error(&runtime, error_value("Error: boom"));
}

STEP(walk_out)
{
    logger_add(&runtime, &logger, "leaving");
    process_exit(&runtime, 3);
}

STEP(mark)
{
    note("(%d ms)", now());
}

STEP(give_up)
{
    fail("the program ends when its own work does", "it is still running");
}

static void watch_for_a_hang(void)
{
    static struct timeout limit;

    limit = (struct timeout){0};
    OK(timeout_start(&runtime.timeouts, &limit, (struct task){.run = give_up},
                     1000));
    timeout_set_ref(&runtime.timeouts, &limit, false);
}

STEP(example_script)
{
    start();
    at(70, crash);
}

static void example(void)
{
    run(example_script);
    expect_example();
}

STEP(exiting_script)
{
    start();
    at(20, walk_out);
}

static void exiting(void)
{
    run(exiting_script);
    expect_output("started | leaving | code 3 at 20");
}

STEP(finishing_script)
{
    start();
    watch_for_a_hang();
}

static void finishing(void)
{
    run(finishing_script);
    expect_output("started | code 0 at 0");
}

STEP(batching_script)
{
    start();
    watch_for_a_hang();
    at(40, mark);
    at(60, mark);
}

static void batching(void)
{
    run(batching_script);
    expect_output("(40 ms) | started | (60 ms) | code 0 at 60");
}

const struct scenario scenarios[] = {
    {example, "every line is written, even after a crash",
     "log a line; at 70 ms, log another and throw"},
    {exiting, "every line is written, even after process_exit()",
     "log a line; at 20 ms, log another and exit with 3"},
    {finishing, "the logger does not keep the program running",
     "log a line, and do nothing else"},
    {batching, "lines are still saved up, and written every 50 ms",
     "log a line, and mark the time at 40 and 60 ms"},
    {0}};
