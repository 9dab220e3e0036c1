#include "sample.h"

static void after_read(struct runtime *runtime,
                       const struct file_result *result, void *context)
{
    (void)context;
    MUST(result->error);
    MUST(set_timeout(runtime, say("1"), 0));
    MUST(set_immediate(runtime, say("2")));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(read_file(runtime, __FILE__,
                   (struct file_task){after_read, NULL, "afterRead"}));
}
