#include "exercise.h"

#include "demo.h"

#include <errno.h>
#include <stdlib.h>

static void on_read(struct runtime *runtime, const struct file_result *result,
                    void *context)
{
    (void)context;
    console_log(runtime, "%s", result->error == 0 ? result->bytes : "?");
}

void preview_select(struct runtime *runtime, struct preview *preview,
                    const char *path)
{
    /* TODO: give on_read() a way to tell that it has been overtaken. */
    MUST(read_file(runtime, path, (struct file_task){on_read, preview, path}));
}
