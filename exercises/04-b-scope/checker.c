#include "scripts.h"

static struct runtime subject;

static void note_drain(struct runtime *runtime)
{
    expect(runtime == &subject, "a drain that is given scope->runtime",
           "one that is given something else");
    note("drain");
}

/** Returns a scope whose drain only says that it was called. */
static struct scope *begin(void)
{
    OK(runtime_init(&subject, simulated()));
    subject.scope.drain = note_drain;
    return &subject.scope;
}

static void end(const char *output)
{
    expect_output(output);
    runtime_destroy(&subject);
}

static void call(struct task task)
{
    note("%s", scope_call(&subject.scope, "calls", task) ? "true" : "false");
}

static void drain_alone(void)
{
    scope_drain(begin());
    end("drain");
}

static void two_calls(void)
{
    begin();
    call(say("a"));
    call(say("b"));
    end("a drain true b drain true");
}

static void print_and_tick(struct runtime *runtime, void *label)
{
    print_label(runtime, label);
    OK(next_tick(runtime, say("tick")));
}

SCRIPT(two_timeouts)
{
    OK(set_timeout(runtime, (struct task){print_and_tick, "a", "a"}, 10));
    OK(set_timeout(runtime, (struct task){print_and_tick, "b", "b"}, 10));
}

static void example(void)
{
    OK(run_script_with(simulated(), TASK(two_timeouts)));
    expect_example();
}

SCRIPT(ask_for_a_drain)
{
    scope_drain(&runtime->scope);
    note("task");
}

static void drain_in_a_task(void)
{
    begin();
    call(TASK(ask_for_a_drain));
    end("task drain true");
}

SCRIPT(outer)
{
    (void)runtime;
    call(TASK(ask_for_a_drain));
    note("outer");
}

static void nested(void)
{
    begin();
    call(TASK(outer));
    end("task true outer drain true");
}

SCRIPT(thrower)
{
    throw_error(runtime, error_value("boom"));
}

static void throwing(void)
{
    begin();
    process_on(&subject, ON_UNCAUGHT_EXCEPTION, say("thrown"));
    call(TASK(thrower));
    call(say("next"));
    end("thrown false next drain true");
}

SCRIPT(queue_a_calling_tick)
{
    OK(next_tick(runtime, TASK(outer)));
}

static void nested_in_a_tick(void)
{
    struct scope *scope = begin();

    scope_run(scope, "calls", TASK(queue_a_calling_tick));
    ticks_run(&subject.ticks);
    end("task true outer");
}

SCRIPT(call_a_thrower)
{
    (void)runtime;
    call(TASK(thrower));
    note("outer");
}

static void nested_throw(void)
{
    begin();
    process_on(&subject, ON_UNCAUGHT_EXCEPTION, say("thrown"));
    call(TASK(call_a_thrower));
    end("thrown false outer drain true");
}

const struct scenario scenarios[] = {
    {drain_alone, "with no task running, scope_drain() drains once",
     "call scope_drain(), on a scope whose drain prints 'drain'"},
    {two_calls, "a call runs its task, drains, and returns true",
     "call a and then b, printing what each call returns"},
    {example, "ticks run between any two callbacks",
     "timeouts a and b are due together, and each queues a tick"},
    {drain_in_a_task, "there is no drain in the middle of a task",
     "a task calls scope_drain(), and then prints"},
    {nested, "only the outermost call drains",
     "one task calls another, and then prints 'outer'"},
    {nested_in_a_tick, "a tick is a task too, and no drain begins inside it",
     "a tick calls a task, and then prints 'outer'"},
    {throwing, "a task that throws is not followed by a drain",
     "call a task that throws, and then one that does not"},
    {nested_throw, "a throw costs only the call that threw its drain",
     "a task calls one that throws, and then returns normally"},
    {0}};
