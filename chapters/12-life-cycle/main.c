/** @file
 * Four short lives, and the four exit codes that they end with.
 */
#include "demo.h"
#include "runtime.h"

static void print_event(struct runtime *runtime, void *name)
{
    console_log(runtime, "  %s %d", (char *)name, runtime->process.event->code);
}

static struct task listener(char *name)
{
    return (struct task){print_event, name, name};
}

static void finish(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "  done");
}

static void fail(struct runtime *runtime, void *context)
{
    (void)context;
    throw_error(runtime, error_value("Error: boom"));
}

static void fail_twice(struct runtime *runtime, void *context)
{
    process_on(runtime, ON_UNCAUGHT_EXCEPTION,
               (struct task){fail, NULL, "fail"});
    fail(runtime, context);
}

static struct outcome await_nothing(struct runtime *runtime, struct value value,
                                    void *context)
{
    (void)value;
    (void)context;
    return returns(promise_value(promise_new(&runtime->promises)));
}

static void hang(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(run_module(runtime, (struct handler){await_nothing, NULL, "module"}));
}

static void live(struct options options, struct task script)
{
    struct runtime runtime;

    MUST(runtime_init(&runtime, options));
    process_on(&runtime, ON_BEFORE_EXIT, listener("beforeExit"));
    process_on(&runtime, ON_EXIT, listener("exit"));
    console_log(&runtime, "%s", script.name);

    int code = (int)MUST(runtime_run(&runtime, script));

    console_log(&runtime, "  ended with code %d", code);
    runtime_destroy(&runtime);
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct options options = demo_options(&demo, argc, argv);

    live(options, (struct task){finish, NULL, "a script that finishes"});
    live(options, (struct task){fail, NULL, "a script that throws"});
    live(options, (struct task){fail_twice, NULL, "a listener that throws"});
    live(options, (struct task){hang, NULL, "a module that waits for ever"});
    return 0;
}
