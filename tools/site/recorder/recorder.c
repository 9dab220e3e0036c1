/* Runs a C program of the book's, and prints its recording for the player. */
#include "recording.h"

#include "demo.h"
#include "queue_names.h"
#include "words.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_RUNS = 8
};

static struct run *runs[MOST_RUNS];
static size_t run_count;
static struct open_call *innermost;

/** The callback that began last, unless it is known to have returned. */
static struct {
    const struct item *item;
    const struct open_call *below; /* What was open when it began. */
    bool has_begun;
    bool is_the_programs; /* It has made a recorded call. */
} callback;

static _Noreturn void give_up(const char *what)
{
    fprintf(stderr, "%s has too many %s to step through\n", recorded_path,
            what);
    exit(1);
}

static struct item *new_item(struct run *run, const void *subject,
                             const char *name)
{
    if (run->item_count == MOST_ITEMS) {
        give_up("callbacks");
    }
    struct item *item = &run->items[run->item_count++];

    item->subject = subject;
    snprintf(item->name, sizeof item->name, "%s", name != NULL ? name : "");
    return item;
}

/** The parts of one handle share a name. A second handle gets a number. */
static void name_handle(struct run *run, const struct trace_event *event)
{
    size_t length = strlen(event->text);
    const void *last_namesake = NULL;
    int number = 0;

    for (size_t i = 0; i < run->item_count; i++) {
        const struct item *other = &run->items[i];

        if (other->owner != NULL && other->owner != last_namesake &&
            starts_with(other->name, event->text) &&
            (other->name[length] == '\0' ||
             starts_with(other->name + length, " #"))) {
            last_namesake = other->owner;
            number++;
        }
    }
    struct item *item = new_item(run, event->subject, event->text);

    item->owner = event->owner;
    number += last_namesake != event->owner;
    if (number > 1) {
        snprintf(item->name, sizeof item->name, "%.40s #%d", event->text,
                 number);
    }
}

/** The newest, because an address can be used again. */
static struct item *find_handle(struct run *run, const void *subject)
{
    for (size_t i = run->item_count; i-- > 0;) {
        if (run->items[i].subject == subject && run->items[i].owner != NULL) {
            return &run->items[i];
        }
    }
    return NULL;
}

/** Tasks may share a context and a name. The oldest of those leaves first. */
static struct item *find_waiting(struct run *run,
                                 const struct trace_event *event)
{
    const char *name = event->text != NULL ? event->text : "";

    for (size_t i = 0; i < run->item_count; i++) {
        struct item *item = &run->items[i];

        if (item->subject == event->subject && waits_in(item, event->queue) &&
            strncmp(item->name, name, LONGEST_NAME - 1) == 0) {
            return item;
        }
    }
    return NULL;
}

static struct item *item_for(struct run *run, const struct trace_event *event)
{
    struct item *item =
        event->text == NULL ? find_handle(run, event->subject) : NULL;

    if (item == NULL && event->kind != TRACE_ADD) {
        item = find_waiting(run, event);
    }
    return item != NULL ? item : new_item(run, event->subject, event->text);
}

static void move(const struct run *run, struct item *item,
                 const struct trace_event *event)
{
    bool stays =
        event->kind == TRACE_RUN && is_among(event->queue, QUEUE_WATCHERS
                                             " " QUEUE_IDLE " " QUEUE_PREPARE
                                             " " QUEUE_CHECK " " QUEUE_SIGNALS);

    item->queue = event->kind == TRACE_ADD || stays ? event->queue : NULL;
    if (event->kind == TRACE_ADD) {
        item->due = event->due > 0 ? event->due - run->origin : 0;
        if (item->line == 0 && innermost != callback.below) {
            item->line = innermost->line;
        }
    }
}

static void forget_callback(void)
{
    memset(&callback, 0, sizeof callback);
}

/**
 * The trace does not say when a callback returns. But all that one of the
 * program's does, it does inside a recorded call.
 */
static void follow_callback(const struct trace_event *event,
                            const struct item *item)
{
    if (event->kind == TRACE_PHASE || event->kind == TRACE_WAIT) {
        forget_callback();
    } else if (event->kind == TRACE_RUN) {
        forget_callback();
        callback.item = item;
        callback.below = innermost;
        callback.has_begun = true;
    } else if (callback.is_the_programs && innermost == callback.below) {
        callback.item = NULL;
    }
}

static struct step step_here(const char *kind)
{
    bool is_named = callback.item != NULL && callback.item->name[0] != '\0';

    return (struct step){.kind = kind,
                         .running = is_named ? callback.item : NULL,
                         .calls = innermost,
                         .below = callback.below};
}

/** A loop enters the phase "script" when it is made, and when it is left. */
static struct run *run_for(const struct core *core,
                           const struct trace_event *event)
{
    if (run_count == 0 || (event->kind == TRACE_PHASE && innermost != NULL &&
                           ends_with(innermost->callee, "_init"))) {
        if (run_count == MOST_RUNS) {
            give_up("loops");
        }
        runs[run_count] = or_exit(calloc(1, sizeof(struct run)));
        runs[run_count++]->origin = core->now;
    }
    runs[run_count - 1]->core = core;
    return runs[run_count - 1];
}

static void hear(void *context, const struct core *core,
                 const struct trace_event *event)
{
    static const char *const kinds[] = {
        [TRACE_PHASE] = "phase", [TRACE_ADD] = "add",
        [TRACE_RUN] = "run",     [TRACE_REMOVE] = "remove",
        [TRACE_WAIT] = "wait",   [TRACE_PRINT] = "print",
        [TRACE_NOTE] = "chance"};
    struct run *run = run_for(core, event);

    (void)context;
    if (event->kind == TRACE_NAME) {
        name_handle(run, event);
        return;
    }
    struct item *item = event->queue != NULL ? item_for(run, event) : NULL;

    follow_callback(event, item);
    struct step step = step_here(kinds[event->kind]);

    step.item = item;
    step.queue = event->queue;
    step.printed = event->kind == TRACE_PRINT ? event->text : NULL;
    describe(run, &step, event);
    if (item != NULL) {
        move(run, item, event);
    }
    if (item == NULL || item->name[0] != '\0') {
        write_step(run, &step);
    }
    text_free(&step.why);
}

void recorded_call_begins(struct open_call *call)
{
    callback.is_the_programs = callback.has_begun;
    if (strcmp(call->caller, "recorded_main") == 0) {
        call->caller = "main";
    }
    call->outer = innermost;
    innermost = call;
    if (run_count > 0 && strcmp(call->callee, "throw_error") == 0) {
        struct step step = step_here("throw");

        text_printf(&step.why, "%s() throws, and nothing catches it.",
                    call->caller);
        write_step(runs[run_count - 1], &step);
        text_free(&step.why);
    }
}

void recorded_call_ends(struct open_call *call)
{
    innermost = call->outer;
    if (call == callback.below) {
        forget_callback();
    }
}

/** The program calls this in place of demo_options(). */
struct options recorded_options(struct demo *demo, int argc, char **argv)
{
    struct options options = demo_options(demo, argc, argv);

    options.tracer = (struct tracer){.report = hear};
    return options;
}

int main(int argc, char **argv)
{
    int exit_code = recorded_main(argc, argv);

    return print_runs(runs, run_count, exit_code);
}
