#include "sample.h"

static void second(struct runtime *runtime, const struct file_result *result,
                   void *label)
{
    (void)result;
    print_label(runtime, label);
}

static void first(struct runtime *runtime, const struct file_result *result,
                  void *label)
{
    (void)result;
    print_label(runtime, label);
    MUST(files_stat(&runtime->files, ".",
                    (struct file_task){second, "second", "second"}));
    MUST(set_immediate(runtime, say("immediate")));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(files_stat(&runtime->files, ".",
                    (struct file_task){first, "first", "first"}));
}
