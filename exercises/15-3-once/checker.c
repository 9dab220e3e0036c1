#include "checker.h"
#include "exercise.h"

#include <errno.h>

static struct runtime runtime;
static struct emitter emitter;
static int allocations_left = -1;

void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_calloc(size_t count, size_t size)
{
    return allocations_left-- == 0 ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return allocations_left-- == 0 ? NULL : __real_realloc(block, size);
}

static struct outcome print_result(struct runtime *self, struct value value,
                                   void *label)
{
    (void)self;
    note("%s: %s", (char *)label,
         value.kind == VALUE_ERROR                         ? "fulfilled"
         : value.kind == VALUE_NUMBER && value.number == 1 ? "1"
                                                           : "another value");
    return returns(UNDEFINED);
}

static struct outcome print_reason(struct runtime *self, struct value reason,
                                   void *label)
{
    (void)self;
    note("%s: %s", (char *)label,
         reason.kind == VALUE_ERROR ? reason.text : "rejected with no error");
    return returns(UNDEFINED);
}

/** Prints, after `label`, what becomes of a promise. */
static void show(char *label, struct promise *promise)
{
    expect(promise != NULL, "a promise", "NULL");
    promise_react(promise,
                  (struct reaction){print_result, print_reason, label, NULL},
                  NULL);
}

static void begin(void)
{
    OK(runtime_init(&runtime, simulated()));
    emitter = (struct emitter){.process = &runtime.process};
}

static void wait_for(char *name)
{
    show(name, once(&runtime, &emitter, name));
    scope_drain(&runtime.scope);
}

static void emit(const char *name, struct value value)
{
    emitter_emit(&emitter,
                 (struct emitter_event){.name = name, .value = value});
    scope_drain(&runtime.scope);
}

static void destroy(void)
{
    emitter_destroy(&emitter);
    runtime_destroy(&runtime);
}

static void end(const char *expected)
{
    expect_output(expected);
    expect_number("listeners left", (int64_t)emitter.count, 0);
    expect(list_is_empty(&runtime.promises.objects.kept),
           "every object to be released", "one that is still kept");
    destroy();
}

static void fulfils(void)
{
    begin();
    wait_for("connect");
    emit("data", number_value(2));
    emit("connect", number_value(1));
    end("connect: 1");
}

static void example(void)
{
    begin();
    wait_for("connect");
    emit("connect", number_value(1));
    wait_for("drain");
    emit("error", net_error(-ECONNRESET));
    expect_example();
    end("");
}

static void error_itself(void)
{
    begin();
    wait_for("error");
    emit("error", net_error(-EPIPE));
    end("error: fulfilled");
}

static void several(void)
{
    begin();
    wait_for("end");
    wait_for("drain");
    wait_for("drain");
    emit("drain", number_value(1));
    emit("error", net_error(-EPIPE));
    end("drain: 1 | drain: 1 | end: Error: EPIPE");
}

static void never(void)
{
    begin();
    wait_for("connect");
    destroy();
}

static void ignore(struct runtime *self, const struct emitter_event *event,
                   void *context)
{
    (void)self;
    (void)event;
    (void)context;
}

static void no_memory(void)
{
    struct emitter_listener other = {ignore, NULL};

    for (int i = 0; i < 40; i++) {
        begin();
        /* The others bring the emitter's array to the point of growing. */
        for (int others = i % 5; others > 0; others--) {
            OK(emitter_once(&emitter, "other", other));
        }
        allocations_left = i / 5;

        struct promise *promise = once(&runtime, &emitter, "connect");

        allocations_left = -1;
        if (promise != NULL) {
            emit("connect", number_value(1));
        }
        emit("other", UNDEFINED);
        end("");
    }
}

static void fail_instead(struct runtime *self,
                         const struct emitter_event *event, void *context)
{
    (void)self;
    (void)event;
    (void)context;
    emitter_emit(&emitter, (struct emitter_event){.name = "error",
                                                  .value = net_error(-EPIPE)});
}

static void overtaken(void)
{
    begin();
    OK(emitter_once(&emitter, "connect",
                    (struct emitter_listener){fail_instead, NULL}));
    wait_for("connect");
    emit("connect", number_value(1));
    end("connect: Error: EPIPE");
}

const struct scenario scenarios[] = {
    {fulfils, "the event fulfils the promise, and nothing is left behind",
     "wait for connect; emit data, and then connect"},
    {example, "an error rejects the promise, and nothing is left behind",
     "wait for connect, which comes; then for drain, but an error comes"},
    {error_itself, "to wait for an error is to be fulfilled by it",
     "wait for error, and emit one"},
    {several, "each wait is separate",
     "wait for end, and twice for drain; emit drain, and then an error"},
    {never, "a wait that never ends leaks nothing",
     "wait for connect, and destroy the runtime"},
    {no_memory, "running out of memory leaves nothing behind",
     "each allocation fails in turn"},
    {overtaken, "a wait that is over can still be called by an outer emit",
     "wait for connect; an earlier listener for connect emits an error"},
    {0}};
