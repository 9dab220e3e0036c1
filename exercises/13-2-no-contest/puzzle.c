#include "sample.h"

static void ice(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "ice");
    MUST(set_timeout(runtime, say("toast"), 0));
    MUST(set_immediate(runtime, say("jam")));
}

static void after_stat(struct runtime *runtime,
                       const struct file_result *result, void *context)
{
    (void)result;
    (void)context;
    MUST(set_timeout(runtime, say("tea"), 0));
    MUST(set_immediate(runtime, (struct task){ice, NULL, "ice"}));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(files_stat(&runtime->files, ".",
                    (struct file_task){after_stat, NULL, "afterStat"}));
}
