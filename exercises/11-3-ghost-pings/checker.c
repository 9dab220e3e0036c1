#include "checker.h"
#include "exercise.h"

static struct runtime runtime;

static void run(void (*script)(struct runtime *, void *))
{
    OK(runtime_init(&runtime, simulated()));
    OK(runtime_run(&runtime, (struct task){.run = script}));
    runtime_destroy(&runtime);
}

static void at(int ms, void (*action)(struct runtime *, void *))
{
    OK(set_timeout(&runtime, (struct task){.run = action}, ms));
}

static int now(void)
{
    return (int)observed.simulation.now;
}

#define STEP(name)                                                             \
    static void name(__attribute__((unused)) struct runtime *unused,           \
                     __attribute__((unused)) void *context)

static struct session *session;

void report(struct runtime *caller, const char *what)
{
    console_log(caller, "%s at %d", what, now());
}

static void open_session(void)
{
    session = session_open(&runtime);
    expect(session != NULL, "a session", "NULL");
}

STEP(hear)
{
    OK(session_heard(&runtime, session));
}

STEP(leave)
{
    session_close(&runtime, session);
}

STEP(example_script)
{
    open_session();
    at(40, hear);
}

static void example(void)
{
    run(example_script);
    expect_example();
}

STEP(silent_script)
{
    open_session();
}

static void silent(void)
{
    run(silent_script);
    expect_output("ping at 30 | ping at 60 | ping at 90 | hang up at 100");
}

STEP(closed_early_script)
{
    open_session();
    at(45, leave);
}

static void closed_early(void)
{
    run(closed_early_script);
    expect_output("ping at 30");
}

STEP(talkative_script)
{
    open_session();
    at(20, hear);
    at(70, hear);
}

static void talkative(void)
{
    run(talkative_script);
    expect_output("ping at 30 | ping at 60 | ping at 90 | ping at 120 | ping "
                  "at 150 | hang up at 170");
}

const struct scenario scenarios[] = {
    {example, "pings keep their beat, and stop 100 ms after the last word",
     "open a session, and hear from it at 40 ms"},
    {silent, "a silent session is hung up on after 100 ms", "open a session"},
    {closed_early, "a closed session leaves nothing waiting",
     "open a session, and close it at 45 ms"},
    {talkative, "each word starts the 100 ms afresh",
     "hear from a session at 20 and 70 ms"},
    {0}};
