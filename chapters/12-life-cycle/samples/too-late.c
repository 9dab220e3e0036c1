#include "promise_sample.h"

static void unhandled(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "unhandled %s", runtime->process.event->error.text);
}

static struct outcome caught(struct runtime *runtime, struct value why,
                             void *context)
{
    (void)context;
    console_log(runtime, "caught %s", why.text);
    return returns(UNDEFINED);
}

static void add_catch(struct runtime *runtime, void *promise)
{
    (void)runtime;
    must_have(promise_catch(promise, (struct handler){caught, NULL, "catch"}));
    promise_release(promise);
}

static struct task rescue(struct promise *promise)
{
    return (struct task){add_catch, promise_keep(must_have(promise)), "rescue"};
}

void script(struct runtime *runtime, void *context)
{
    struct promises *promises = &runtime->promises;

    (void)context;
    process_on(runtime, ON_UNHANDLED_REJECTION,
               (struct task){unhandled, NULL, "unhandledRejection"});
    process_on(runtime, ON_REJECTION_HANDLED, say("handled after all"));
    MUST(next_tick(runtime,
                   rescue(promise_rejected(promises, text_value("A")))));
    MUST(set_immediate(runtime,
                       rescue(promise_rejected(promises, text_value("B")))));
}
