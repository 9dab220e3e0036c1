#include "trace.h"

#include "core.h"
#include "plumbing.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/** Flushes, or a line sent to a pipe would wait there until the end. */
static ssize_t write_line(int fd, const void *line, size_t length)
{
    (void)fd;
    return puts(line) == EOF || fflush(stdout) == EOF ? -1 : (ssize_t)length;
}

/** As in Node, losing the reader of a program's lines does not kill it. */
static int put_line(const char *line)
{
    ssize_t result =
        plumbing_write(write_line, STDOUT_FILENO, line, strlen(line));

    return result < 0 ? (int)result : 0;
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

    TRACE(core, .kind = TRACE_PRINT, .text = line);

    int error = core->tracer.report == NULL ? put_line(line) : 0;

    free(line);
    return error;
}

void trace_name(struct core *core, const void *handle, const char *name)
{
    trace_name_part(core, handle, handle, name);
}

void trace_name_part(struct core *core, const void *owner, const void *part,
                     const char *name)
{
    TRACE(core, .kind = TRACE_NAME, .subject = part, .text = name,
          .owner = owner);
}

static const char *const kind_names[] = {
    [TRACE_PHASE] = "phase",   [TRACE_ADD] = "add",   [TRACE_RUN] = "run",
    [TRACE_REMOVE] = "remove", [TRACE_WAIT] = "wait", [TRACE_PRINT] = "print",
    [TRACE_NOTE] = "note",
};

static void remember_name(struct trace_printer *printer,
                          const struct trace_event *event)
{
    struct handle_name *name = &printer->names[printer->named++ % TRACE_NAMES];

    name->handle = event->subject;
    snprintf(name->text, sizeof name->text, "%s", event->text);
}

/** Looks at the newest name first, because an address can be used again. */
static const char *name_of(const struct trace_printer *printer,
                           const void *handle)
{
    for (size_t age = 1; age <= printer->named && age <= TRACE_NAMES; age++) {
        const struct handle_name *name =
            &printer->names[(printer->named - age) % TRACE_NAMES];

        if (name->handle == handle) {
            return name->text;
        }
    }
    return NULL;
}

static void print_wait(int timeout)
{
    if (timeout < 0) {
        puts("wait with no limit");
    } else if (timeout == 0) {
        puts("look, but do not wait");
    } else {
        printf("wait up to %d ms\n", timeout);
    }
}

static void print_table_row(const struct core *core, uint64_t ms,
                            const struct trace_event *event)
{
    printf("%4" PRIu64 " %4" PRIu64 "  %-8s %-11s ", ms, core->turn,
           core->phase, event->queue);
    if (event->kind == TRACE_WAIT) {
        print_wait(event->timeout);
    } else if (event->kind == TRACE_PRINT) {
        printf("    > %s\n", event->text);
    } else if (event->kind == TRACE_NOTE) {
        printf("* %s\n", event->text);
    } else if (event->due > 0) {
        printf("add %s, due at %" PRIu64 "\n", event->text, event->due);
    } else {
        printf("%s %s\n", kind_names[event->kind], event->text);
    }
}

static void print_tab_separated(const struct core *core, uint64_t ms,
                                const struct trace_event *event)
{
    printf("%" PRIu64 "\t%" PRIu64 "\t%s\t%s\t%s\t", ms, core->turn,
           core->phase, kind_names[event->kind], event->queue);
    if (event->kind == TRACE_WAIT) {
        printf("%d\t\n", event->timeout);
    } else {
        printf("%" PRIu64 "\t%s\n", event->due, event->text);
    }
}

static void print_event(const struct trace_printer *printer,
                        const struct core *core, struct trace_event event)
{
    uint64_t ms = core->now - printer->origin;

    if (event.queue == NULL) {
        event.queue = "";
        event.text = event.text != NULL ? event.text : "";
    } else if (event.text == NULL) {
        event.text = name_of(printer, event.subject);
    }
    if (event.text == NULL) {
        return;
    }
    if (event.due > 0) {
        event.due -= printer->origin;
    }
    if (printer->tab_separated) {
        print_tab_separated(core, ms, &event);
    } else if (event.kind != TRACE_PHASE) {
        print_table_row(core, ms, &event);
    }
}

static void report(void *context, const struct core *core,
                   const struct trace_event *event)
{
    struct trace_printer *printer = context;

    if (!printer->started) {
        printer->started = true;
        printer->origin = core->now;
        if (!printer->tab_separated) {
            puts("  ms turn  phase    queue       what happens");
        }
    }
    if (event->kind == TRACE_NAME) {
        remember_name(printer, event);
    } else {
        print_event(printer, core, *event);
        fflush(stdout);
    }
}

struct tracer printing_tracer(struct trace_printer *printer)
{
    return (struct tracer){.report = report, .context = printer};
}

static void report_and_print(void *context, const struct core *core,
                             const struct trace_event *event)
{
    const struct tracer *listener = context;

    listener->report(listener->context, core, event);
    if (event->kind == TRACE_PRINT) {
        (void)put_line(event->text);
    }
}

struct tracer tracer_with_output(struct tracer *listener)
{
    return (struct tracer){.report = report_and_print, .context = listener};
}
