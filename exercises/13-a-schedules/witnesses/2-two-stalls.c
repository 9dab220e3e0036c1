#include "last_order.h"
#include "sample.h"

static int done;

static void race(struct runtime *runtime, void *context);

static void finish(struct runtime *runtime, void *label)
{
    print_label(runtime, label);
    if (++done == 2) {
        MUST(set_immediate(runtime, (struct task){race, NULL, "race"}));
    }
}

static void race(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_timeout(runtime, (struct task){finish, "timeout", "timeout"}, 1));
    MUST(set_immediate(runtime,
                       (struct task){finish, "immediate", "immediate"}));
}

static void start(struct runtime *runtime, void *context)
{
    done = 0;
    race(runtime, context);
}

void script(struct runtime *runtime, void *context)
{
    print_last_order(runtime, (struct task){start, context, "start"});
}
