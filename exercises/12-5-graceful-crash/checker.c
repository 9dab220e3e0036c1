#include "checker.h"
#include "exercise.h"

static struct runtime runtime;
static int server; /* Only its address matters. */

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

STEP(stop_accepting)
{
    expect(context == &server, "the task to be given its own context",
           "another pointer");
    note("stop accepting at %d", now());
}

static void install(uint32_t grace)
{
    static struct guard guard;

    guard = (struct guard){.stop_accepting = {stop_accepting, &server, NULL},
                           .grace = grace};
    guard_install(&runtime, &guard);
}

STEP(answer)
{
    note("answered at %d", now());
}

STEP(crash)
{
    throw_error(&runtime, error_value("Error: boom"));
}

STEP(reject)
{
    promise_rejected(&runtime.promises, error_value("Error: boom"));
}

STEP(example_script)
{
    install(100);
    at(20, crash);
    at(60, answer);
}

static void example(void)
{
    run(example_script);
    expect_example();
}

STEP(no_error_script)
{
    install(100);
    at(500, answer);
}

static void no_error(void)
{
    run(no_error_script);
    expect_output("answered at 500 | code 0 at 500");
}

STEP(too_slow_script)
{
    install(50);
    at(20, crash);
    at(60, answer);
    at(500, answer);
}

static void too_slow(void)
{
    run(too_slow_script);
    expect_output("stop accepting at 20 | answered at 60 | code 71 at 70");
}

STEP(rejection_script)
{
    install(100);
    at(20, reject);
    at(60, answer);
}

static void rejection(void)
{
    run(rejection_script);
    expect_output("stop accepting at 20 | answered at 60 | code 70 at 60");
}

STEP(two_errors_script)
{
    install(100);
    at(20, crash);
    at(80, crash);
    at(90, answer);
    at(150, answer);
}

static void two_errors(void)
{
    run(two_errors_script);
    expect_output("stop accepting at 20 | answered at 90 | code 71 at 120");
}

STEP(at_once_script)
{
    install(100);
    at(20, crash);
    at(20, answer);
}

static void at_once(void)
{
    run(at_once_script);
    expect_output("stop accepting at 20 | answered at 20 | code 70 at 20");
}

const struct scenario scenarios[] = {
    {example,
     "the remaining work is done, and then the process ends with code 70",
     "with 100 ms of grace, throw at 20 ms and answer at 60"},
    {no_error, "with no error, the guard changes nothing", "answer at 500 ms"},
    {too_slow, "when the grace is over, the process exits with code 71",
     "with 50 ms of grace, throw at 20 ms and answer at 60 and 500"},
    {rejection, "an unhandled rejection counts as an error",
     "reject a promise at 20 ms, and answer at 60"},
    {two_errors, "a second error changes nothing",
     "with 100 ms of grace, throw at 20 and 80 ms, and answer at 90 and 150"},
    {at_once, "the server stops accepting before any other callback runs",
     "two timeouts of 20 ms: the first throws, and the second answers"},
    {0}};
