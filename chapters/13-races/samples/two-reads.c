#include "sample.h"

static void on_read(struct runtime *runtime, const struct file_result *result,
                    void *label)
{
    MUST(result->error);
    print_label(runtime, label);
}

void script(struct runtime *runtime, void *context)
{
    struct file_task first = {on_read, "first", "first"};
    struct file_task second = {on_read, "second", "second"};

    (void)context;
    MUST(read_file(runtime, __FILE__, first));
    MUST(read_file(runtime, __FILE__, second));
}
