#include "core.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void core_init(struct core *core, struct loop *loop, struct options options)
{
    *core = (struct core){
        .loop = loop,
        .clock = options.clock.read != NULL ? options.clock : real_clock(),
        .tracer = options.tracer,
    };
    core_update_time(core, READ_BY_LOOP);
    core_enter(core, "script");
}

uint64_t core_update_time(struct core *core, enum clock_reason reason)
{
    core->now = core->clock.read(core->clock.context, reason);
    return core->now;
}

void core_block(struct core *core, uint64_t ms)
{
    core->clock.sleep(core->clock.context, ms);
}

int print_line(struct core *core, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *line = length < 0 ? NULL : malloc((size_t)length + 1);

    if (line == NULL) {
        return -ENOMEM;
    }
    va_start(arguments, format);
    vsnprintf(line, (size_t)length + 1, format, arguments);
    va_end(arguments);

    int error = 0;

    TRACE(core, .kind = TRACE_PRINT, .text = line);
    if (core->tracer.report == NULL && puts(line) == EOF) {
        error = -errno;
    }
    free(line);
    return error;
}

void trace_name(struct core *core, const void *handle, const char *name)
{
    TRACE(core, .kind = TRACE_NAME, .subject = handle, .text = name);
}

void handle_ref(struct core *core, struct handle *handle)
{
    if (handle->active && handle->unreferenced) {
        core->alive++;
    }
    handle->unreferenced = false;
}

void handle_unref(struct core *core, struct handle *handle)
{
    if (handle_keeps_alive(handle)) {
        core->alive--;
    }
    handle->unreferenced = true;
}
