#include "sample.h"

static void answer(struct runtime *runtime, void *inner)
{
    (void)runtime;
    promise_resolve(inner, text_value("first"));
    promise_release(inner);
}

static struct outcome print_text(struct runtime *runtime, struct value value,
                                 void *context)
{
    (void)context;
    console_log(runtime, "%s", value.text);
    return returns(UNDEFINED);
}

void script(struct runtime *runtime, void *context)
{
    struct promise *outer = promise_new(&runtime->promises);
    struct promise *inner = promise_keep(promise_new(&runtime->promises));

    MUST(set_immediate(runtime, (struct task){answer, inner, "later"}));
    promise_then(outer, (struct handler){print_text, context, "log"});
    promise_resolve(outer, promise_value(inner));
    promise_resolve(outer, text_value("second"));
}
