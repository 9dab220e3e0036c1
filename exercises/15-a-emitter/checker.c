#include "checker.h"
#include "emitter.h"
#include "runtime.h"

static struct runtime runtime;
static struct emitter emitter;
static char a[] = "a", b[] = "b", c[] = "c";
static bool emitting;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

static void *allocated(void *block)
{
    expect(!emitting, "an emit that needs no memory", "an allocation");
    return block;
}

void *__wrap_malloc(size_t size)
{
    return allocated(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return allocated(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    return allocated(__real_realloc(block, size));
}

static void print(struct runtime *self, const struct emitter_event *event,
                  void *label)
{
    (void)self;
    (void)event;
    note("%s", (char *)label);
}

static struct emitter_listener printing(char *label)
{
    return (struct emitter_listener){print, label};
}

static void on(const char *name, char *label)
{
    OK(emitter_on(&emitter, name, printing(label)));
}

static void emit(const char *name, bool expected)
{
    struct emitter_event event = {.name = name, .value = number_value(7)};

    emitting = true;
    expect(emitter_emit(&emitter, event) == expected,
           expected ? "the emit to return true" : "the emit to return false",
           expected ? "false" : "true");
    emitting = false;
}

static void begin(void)
{
    OK(runtime_init(&runtime, simulated()));
    emitter = (struct emitter){.process = &runtime.process};
}

static void end(const char *expected, int listeners)
{
    size_t left = emitter_count(&emitter, "x") + emitter_count(&emitter, "y") +
                  emitter_count(&emitter, "error");

    expect_output(expected);
    expect_number("listeners left", (int64_t)left, listeners);
    emitter_destroy(&emitter);
    runtime_destroy(&runtime);
}

static void by_name(void)
{
    char name[] = "x"; /* The same text, at another address. */

    begin();
    on("x", a);
    on("y", b);
    on("x", c);
    emit(name, true);
    emit("z", true);
    end("a c", 3);
}

static void example(void)
{
    begin();
    on("x", a);
    OK(emitter_once(&emitter, "x", printing(b)));
    on("x", c);
    emit("x", true);
    emit("x", true);
    expect_example();
    end("", 2);
}

static void throw_it(struct runtime *self, const struct emitter_event *event,
                     void *context)
{
    (void)context;
    throw_error(self, event->value);
}

static void off(void)
{
    begin();
    on("x", a);
    on("x", b);
    on("x", a);
    on("x", c);
    on("y", a);
    emitter_off(&emitter, "x", (struct emitter_listener){throw_it, b});
    emitter_off(&emitter, "x", printing(a));
    emit("x", true);
    emitter_off(&emitter, "x", printing(a));
    emit("x", true);
    end("a b c b c", 3);
}

static void add_many(struct runtime *self, const struct emitter_event *event,
                     void *context)
{
    (void)self;
    (void)context;
    emitting = false;
    for (int i = 0; i < 50; i++) {
        on(event->name, c);
    }
}

static void added_meanwhile(void)
{
    begin();
    OK(emitter_once(&emitter, "x", (struct emitter_listener){add_many, NULL}));
    on("x", a);
    emit("x", true);
    end("a", 51);
}

static void remove_a(struct runtime *self, const struct emitter_event *event,
                     void *context)
{
    (void)self;
    (void)context;
    emitter_off(&emitter, event->name, printing(a));
}

static void removed_meanwhile(void)
{
    begin();
    OK(emitter_on(&emitter, "x", (struct emitter_listener){remove_a, NULL}));
    on("x", a);
    on("x", b);
    emit("x", true);
    emit("x", true);
    end("a b b", 2);
}

static void emit_again(struct runtime *self, const struct emitter_event *event,
                       void *context)
{
    remove_a(self, event, context);
    note("(");
    emit(event->name, true);
    note(")");
}

static void nested(void)
{
    begin();
    OK(emitter_once(&emitter, "x",
                    (struct emitter_listener){emit_again, NULL}));
    on("x", a);
    OK(emitter_once(&emitter, "x", printing(b)));
    on("x", c);
    emit("x", true);
    end("( b c ) a c", 1);
}

static void thrown(void)
{
    begin();
    OK(emitter_once(&emitter, "x", (struct emitter_listener){throw_it, NULL}));
    on("x", a);
    emit("x", false);
    end("", 1);
}

static void unheard_error(void)
{
    begin();
    on("x", b);
    OK(emitter_once(&emitter, "error", printing(a)));
    emit("error", true);
    expect(!runtime.scope.threw, "no throw while there is a listener", "one");
    emit("error", false);
    expect(runtime.scope.threw && runtime.process.thrown.number == 7,
           "the event's value to be thrown", "no such throw");
    end("a", 1);
}

static void print_count(struct runtime *self, const struct emitter_event *event,
                        void *context)
{
    (void)self;
    (void)context;
    note("%zu listening", emitter_count(&emitter, event->name));
}

static void once_is_gone_already(void)
{
    begin();
    on("x", a);
    OK(emitter_once(&emitter, "x",
                    (struct emitter_listener){print_count, NULL}));
    emit("x", true);
    end("a | 1 listening", 1);
}

static void removed_twice_meanwhile(void)
{
    begin();
    for (int i = 0; i < 2; i++) {
        OK(emitter_once(&emitter, "x",
                        (struct emitter_listener){remove_a, NULL}));
    }
    on("x", a);
    on("x", b);
    OK(emitter_once(&emitter, "x", printing(a)));
    emit("x", true);
    emit("x", true);
    end("a b a b", 1);
}

static void expect_entries(const char *what, int entries)
{
    expect_number(what, (int64_t)emitter.count, entries);
}

static void swept(void)
{
    begin();
    on("x", a);
    on("x", b);
    emitter_off(&emitter, "x", printing(b));
    expect_entries("emitter->count after the off", 1);
    OK(emitter_on(&emitter, "x", (struct emitter_listener){remove_a, NULL}));
    emit("x", true);
    expect_entries("emitter->count after the first emit", 1);
    OK(emitter_once(&emitter, "x",
                    (struct emitter_listener){emit_again, NULL}));
    emit("x", true);
    expect_entries("emitter->count after the nested emits", 1);
    end("a ( )", 1);
}

static void swept_after_a_throw(void)
{
    begin();
    OK(emitter_once(&emitter, "x", (struct emitter_listener){throw_it, NULL}));
    emit("x", false);
    expect_entries("emitter->count after the throw", 0);
    end("", 0);
}

const struct scenario scenarios[] = {
    {by_name, "an emit calls the listeners of that name, oldest first",
     "a and c listen for x, and b for y; emit x, and then z"},
    {example, "a once listener is called once, and removed",
     "add a, then b with once, then c; emit twice"},
    {off, "off removes the newest listener that matches in every way",
     "a, b, a and c listen for x, and a for y; remove another function with "
     "b's context; then remove a from x and emit x, twice over"},
    {added_meanwhile, "a listener that is added during an emit is not called",
     "the first listener adds fifty more"},
    {removed_meanwhile, "a listener that is removed during an emit is called",
     "the first listener removes the second, a; emit twice"},
    {nested, "each of two nested emits has its own listeners",
     "the first listener removes a and emits again; b is a once listener"},
    {thrown, "a throw skips the later listeners", "the first listener throws"},
    {unheard_error, "an error that nobody listens for is thrown",
     "emit error twice, with one once listener"},
    {once_is_gone_already,
     "a once listener has stopped listening when it is called",
     "a listens for x, and so does a once listener that counts the listeners"},
    {removed_twice_meanwhile,
     "two offs remove two listeners, even during an emit",
     "two listeners each remove a; then come a, b, and a with once; emit "
     "twice"},
    {swept, "once no emit is under way, no removed entry is left",
     "add a and b, and remove b; add a listener that removes a, and emit; add "
     "a once listener that emits again, and emit"},
    {swept_after_a_throw,
     "an emit that a throw cuts short is over, and leaves no removed entry",
     "the only listener is a once listener, and throws"},
    {0}};
