/** @file
 * An async function that awaits another, against a plain `then`.
 */
#include "async.h"
#include "demo.h"
#include "runtime.h"

#include <errno.h>

static struct outcome callee_body(struct runtime *runtime, struct frame *frame,
                                  struct outcome awaited)
{
    (void)frame;
    (void)awaited;
    console_log(runtime, "3");
    return returns(UNDEFINED);
}

static const struct async_function callee = {.body = callee_body};

static struct outcome caller_body(struct runtime *runtime, struct frame *frame,
                                  struct outcome awaited)
{
    if (awaited.rejected) {
        return awaited;
    }
    switch (frame->step) {
    case 0:
        console_log(runtime, "1");
        struct promise *called = async_call(&runtime->promises, &callee, NULL);

        return await(frame, 1, promise_value(called));
    default:
        console_log(runtime, "2");
        return returns(UNDEFINED);
    }
}

static const struct async_function caller = {.body = caller_body,
                                             .name = "caller"};

static struct outcome print_label(struct runtime *runtime, struct value value,
                                  void *label)
{
    console_log(runtime, "%s", (char *)label);
    return returns(value);
}

static void script(struct runtime *runtime, void *context)
{
    struct promise *called = async_call(&runtime->promises, &caller, NULL);
    struct promise *ready = promise_new(&runtime->promises);

    (void)context;
    console_log(runtime, "4");
    promise_resolve(ready, UNDEFINED);
    ready = promise_then(ready, (struct handler){print_label, "5", "5"});
    MUST(called != NULL && ready != NULL ? 0 : -ENOMEM);
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct runtime runtime;

    MUST(runtime_init(&runtime, demo_options(&demo, argc, argv)));
    MUST(runtime_run(&runtime, (struct task){.run = script}));
    runtime_destroy(&runtime);
    return 0;
}
