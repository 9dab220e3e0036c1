#include "scripts.h"

static struct runtime subject;
static struct promise *a, *b;

static struct promise *reject(const char *reason)
{
    return promise_rejected(&subject.promises, text_value(reason));
}

static struct outcome ignore(struct runtime *runtime, struct value reason,
                             void *context)
{
    (void)runtime;
    (void)reason;
    (void)context;
    return returns(UNDEFINED);
}

static void rescue(struct runtime *runtime, void *promise)
{
    (void)runtime;
    promise_catch(promise, (struct handler){.run = ignore});
}

static void print_event(struct runtime *runtime, void *name)
{
    const struct process_event *event = runtime->process.event;
    struct value reason =
        event->promise != NULL ? event->promise->outcome.value : event->error;

    note("%s%s:%s", (char *)name, event->from_promise ? "-rejection" : "",
         reason.text);
}

static void listen_for(enum process_event_kind kind, char *name)
{
    process_on(&subject, kind, (struct task){print_event, name, name});
}

/** Rejects A and B, which the checker keeps so as to see who else does. */
static void begin(void)
{
    OK(runtime_init(&subject, simulated()));
    listen_for(ON_UNHANDLED_REJECTION, "unhandled");
    listen_for(ON_REJECTION_HANDLED, "handled");
    listen_for(ON_UNCAUGHT_EXCEPTION, "uncaught");
    a = promise_keep(reject("A"));
    b = promise_keep(reject("B"));
}

SCRIPT(nothing)
{
    (void)runtime;
}

static void run(void)
{
    int code = runtime_run(&subject, TASK(nothing));

    if (code != 0) {
        note("code:%d", code);
    }
}

static void end(void)
{
    expect_number("references to A, the checker's among them",
                  (int64_t)a->object.references, 1);
    expect_number("references to B, the checker's among them",
                  (int64_t)b->object.references, 1);
    runtime_destroy(&subject);
}

static void run_and_expect(const char *output)
{
    run();
    expect_output(output);
    end();
}

static void report(void)
{
    note("%s", rejections_report(&subject.rejections) ? "true" : "false");
}

static void two_unhandled(void)
{
    begin();
    run_and_expect("unhandled:A unhandled:B");
}

static void in_time(void)
{
    begin();
    rescue(&subject, a);
    OK(queue_microtask(&subject, (struct task){rescue, b, NULL}));
    run_and_expect("");
}

static void example(void)
{
    begin();
    OK(next_tick(&subject, (struct task){rescue, a, NULL}));
    OK(set_immediate(&subject, (struct task){rescue, b, NULL}));
    run();
    expect_example();
    end();
}

static void nobody_listening(void)
{
    begin();
    process_off(&subject, ON_UNHANDLED_REJECTION);
    OK(set_immediate(&subject, (struct task){rescue, b, NULL}));
    run_and_expect("uncaught-rejection:A uncaught-rejection:B handled:B");
}

static void fatal(void)
{
    begin();
    process_off(&subject, ON_UNHANDLED_REJECTION);
    process_off(&subject, ON_UNCAUGHT_EXCEPTION);
    report();
    expect_output("false");
    expect_text(subject.process.fatal_error.text, "A");
    runtime_destroy(&subject);
}

SCRIPT(meddle)
{
    print_event(runtime, "unhandled");
    if (runtime->process.event->promise == a) {
        rescue(runtime, b);
        reject("C");
    }
}

static void judged_at_once(void)
{
    begin();
    process_on(&subject, ON_UNHANDLED_REJECTION, TASK(meddle));
    report();
    report();
    run_and_expect("unhandled:A unhandled:B true unhandled:C true");
}

static void print_and_throw(struct runtime *runtime, void *name)
{
    print_event(runtime, name);
    throw_error(runtime, text_value("boom"));
}

static void unhandled_throws(void)
{
    begin();
    process_on(&subject, ON_UNHANDLED_REJECTION,
               (struct task){print_and_throw, "unhandled", NULL});
    report();
    run_and_expect("unhandled:A uncaught:boom false");
}

/** Has A and B reported; then rejects C, and catches B and A. */
static void begin_with_late_handlers(void)
{
    begin();
    report();
    expect_output("unhandled:A unhandled:B true");
    reject("C");
    rescue(&subject, b);
    rescue(&subject, a);
}

static void late_handlers_first(void)
{
    begin_with_late_handlers();
    report();
    run_and_expect("handled:B handled:A unhandled:C true");
}

static void handled_throws(void)
{
    begin_with_late_handlers();
    process_on(&subject, ON_REJECTION_HANDLED,
               (struct task){print_and_throw, "handled", NULL});
    report();
    listen_for(ON_REJECTION_HANDLED, "handled");
    run_and_expect("handled:B uncaught:boom false handled:A unhandled:C");
}

SCRIPT(reject_and_throw)
{
    reject("C");
    throw_error(runtime, text_value("boom"));
}

static void outlives_its_callback(void)
{
    begin();
    OK(next_tick(&subject, TASK(reject_and_throw)));
    run_and_expect("uncaught:boom unhandled:A unhandled:B unhandled:C");
}

SCRIPT(listen_once)
{
    print_event(runtime, "unhandled");
    process_off(runtime, ON_UNHANDLED_REJECTION);
}

static void listener_leaves(void)
{
    begin();
    process_on(&subject, ON_UNHANDLED_REJECTION, TASK(listen_once));
    run_and_expect("unhandled:A uncaught-rejection:B");
}

static void print_and_catch(struct runtime *runtime, void *name)
{
    print_event(runtime, name);
    rescue(runtime, runtime->process.event->promise);
}

static void caught_by_its_listener(void)
{
    begin();
    process_on(&subject, ON_UNHANDLED_REJECTION,
               (struct task){print_and_catch, "unhandled", NULL});
    report();
    report();
    run_and_expect("unhandled:A unhandled:B true handled:A handled:B true");
}

static void catch_and_reject(struct runtime *runtime, void *promise)
{
    print_event(runtime, "handled");
    rescue(runtime, promise);
    reject("D");
}

static void judged_after_late_handlers(void)
{
    begin();
    report();
    expect_output("unhandled:A unhandled:B true");
    rescue(&subject, a);
    process_on(&subject, ON_REJECTION_HANDLED,
               (struct task){catch_and_reject, reject("C"), NULL});
    report();
    run_and_expect("handled:A unhandled:D true");
}

const struct scenario scenarios[] = {
    {two_unhandled, "unhandled rejections are reported in order, and released",
     "reject A and B"},
    {in_time, "a handler that comes before the report is in time",
     "reject A and B; catch A at once, and B in a microtask"},
    {example, "a handler that comes after the report is reported too",
     "reject A and B; catch A in a tick, and B in an immediate"},
    {nobody_listening, "with no listener, a rejection is an uncaught error",
     "reject A and B, with only `uncaughtException` and `rejectionHandled` "
     "listened for; catch B in an immediate"},
    {fatal, "if the process halts, the report returns false",
     "reject A and B, with nobody listening at all"},
    {outlives_its_callback, "a promise is kept for as long as it is in a queue",
     "a tick rejects C and throws, so that the report waits for a later drain"},
    {judged_at_once, "all suspects are judged before any is reported",
     "on hearing of A, the listener catches B and rejects C; report twice"},
    {unhandled_throws, "after a listener's throw, the rest are let go",
     "reject A and B; the listener throws on hearing of A"},
    {late_handlers_first, "all late handlers are reported, and they go first",
     "once A and B are reported, reject C, and catch B and A; report once"},
    {handled_throws, "a throw on hearing of a late handler leaves the rest",
     "the same, but the `rejectionHandled` listener throws the first time"},
    {listener_leaves, "each rejection needs a listener when its own turn comes",
     "reject A and B; on hearing of A, the listener stops listening"},
    {caught_by_its_listener,
     "a promise counts as reported before its listener is called",
     "reject A and B; the listener catches each as it hears of it; report "
     "twice"},
    {judged_after_late_handlers,
     "the suspects are judged only after the `rejectionHandled` events",
     "once A and B are reported, catch A and reject C; on hearing of A's "
     "handler, the listener catches C and rejects D; report once"},
    {0}};
