#include "context.h"
#include "scripts.h"

#include <errno.h>

static struct storage user, language;
static struct timeout interval;
static struct snapshot *saved;
static bool out_of_memory;
static int links;

void *__real_malloc(size_t size);

void *__wrap_malloc(size_t size)
{
    return out_of_memory ? NULL : __real_malloc(size);
}

static const char *text_in(const struct storage *storage)
{
    struct value value = storage_get(storage);

    return value.kind == VALUE_TEXT ? value.text : "nobody";
}

static void print_user(struct runtime *runtime, void *label)
{
    (void)runtime;
    note("%s as %s", (char *)label, text_in(&user));
}

static struct task who(char *label)
{
    return (struct task){print_user, label, label};
}

static struct outcome handle(struct runtime *runtime, struct value value,
                             void *label)
{
    print_user(runtime, label);
    return returns(value);
}

static void then_who(struct runtime *runtime, char *label)
{
    promise_then(promise_resolved(&runtime->promises, UNDEFINED),
                 (struct handler){handle, label, label});
}

static void become(const char *name)
{
    OK(storage_enter(&user, text_value(name)));
}

static int64_t length_of(const struct list *list)
{
    int64_t length = 0;

    for (const struct link *link = list->head.next; link != &list->head;
         link = link->next) {
        length++;
    }
    return length;
}

static int64_t live_objects(const struct runtime *runtime)
{
    const struct objects *objects = &runtime->promises.objects;

    return length_of(&objects->on_loan) + length_of(&objects->kept);
}

/** Runs a script. Unless it exits with a code, no object may outlast it. */
static void run(struct task script)
{
    struct runtime runtime;

    OK(runtime_init(&runtime, simulated()));
    storage_init(&user, &runtime.promises);
    storage_init(&language, &runtime.promises);
    if (OK(runtime_run(&runtime, script)) == 0 &&
        runtime.scope.snapshot == NULL) {
        expect_number("the number of objects left at the end",
                      live_objects(&runtime), 0);
    }
    runtime_destroy(&runtime);
}

SCRIPT(run_bob)
{
    OK(storage_run(&user, text_value("Bob"), who("inner")));
    OK(storage_run(&user, UNDEFINED, who("exit")));
    print_user(runtime, "outer");
}

SCRIPT(run_alice)
{
    OK(storage_run(&user, text_value("Alice"), TASK(run_bob)));
    print_user(runtime, "script");
}

static void nested(void)
{
    run(TASK(run_alice));
    expect_output(
        "inner as Bob | exit as nobody | outer as Alice | script as nobody");
}

SCRIPT(speak_welsh)
{
    (void)runtime;
    OK(storage_enter(&language, text_value("Welsh")));
    note("%s in %s", text_in(&user), text_in(&language));
}

SCRIPT(use_both)
{
    (void)runtime;
    become("Alice");
    OK(storage_run(&user, text_value("Bob"), TASK(speak_welsh)));
    note("%s in %s", text_in(&user), text_in(&language));
}

static void two_storages(void)
{
    run(TASK(use_both));
    expect_output("Bob in Welsh | Alice in Welsh");
}

SCRIPT(two_handlers)
{
    become("Alice");
    then_who(runtime, "first");
    become("Bob");
    then_who(runtime, "second");
    become("Carol");
}

static void later_changes(void)
{
    run(TASK(two_handlers));
    expect_output("first as Alice | second as Bob");
}

SCRIPT(become_bob)
{
    become("Bob");
    print_user(runtime, "first");
}

SCRIPT(two_ticks)
{
    OK(next_tick(runtime, TASK(become_bob)));
    OK(next_tick(runtime, who("second")));
    become("Alice");
}

static void clean_slate(void)
{
    run(TASK(two_ticks));
    expect_output("first as Bob | second as nobody");
}

SCRIPT(call_a_task)
{
    /* Kept as well, so that it is safe to look at if its loan has ended. */
    struct promise *promise = promise_keep(promise_new(&runtime->promises));

    become("Alice");
    scope_call(&runtime->scope, "script", who("inner"));
    print_user(runtime, "outer");
    expect(promise->object.references == 2,
           "the outer task's promise still on loan",
           "its loan was ended while that task was running");
    promise_release(promise);
}

static void inner_task(void)
{
    run(TASK(call_a_task));
    expect_output("inner as Alice | outer as Alice");
}

SCRIPT(beat_once)
{
    print_user(runtime, "interval");
    timeout_clear(&runtime->timeouts, &interval);
}

SCRIPT(use_every_queue)
{
    become("Alice");
    OK(next_tick(runtime, who("tick")));
    become("Bob");
    OK(queue_microtask(runtime, who("microtask")));
    become("Carol");
    then_who(runtime, "handler");
    become("Dave");
    OK(set_immediate(runtime, who("immediate")));
    become("Erin");
    interval = (struct timeout){0};
    OK(interval_start(&runtime->timeouts, &interval, TASK(beat_once), 10));
    become("Frank");
    OK(set_timeout(runtime, who("timeout"), 20));
}

static void example(void)
{
    run(TASK(use_every_queue));
    expect_example();
}

SCRIPT(visit_and_return)
{
    snapshot_run(&runtime->scope, saved, who("saved"));
    snapshot_run(&runtime->scope, NULL, who("empty"));
    snapshot_run(&runtime->scope, saved, TASK(become_bob));
    snapshot_run(&runtime->scope, saved, who("saved"));
    snapshot_release(saved);
    print_user(runtime, "back");
}

SCRIPT(save_alice)
{
    become("Alice");
    saved = snapshot_take(&runtime->scope);
    become("Carol");
    OK(set_timeout(runtime, TASK(visit_and_return), 10));
}

static void snapshots(void)
{
    run(TASK(save_alice));
    expect_output("saved as Alice | empty as nobody | first as Bob | "
                  "saved as Alice | back as Carol");
}

SCRIPT(thrower)
{
    throw_error(runtime, error_value("boom"));
}

SCRIPT(queue_a_thrower)
{
    process_on(runtime, ON_UNCAUGHT_EXCEPTION, who("listener"));
    become("Alice");
    OK(set_immediate(runtime, TASK(thrower)));
}

static void throwing(void)
{
    run(TASK(queue_a_thrower));
    expect_output("listener as Alice");
}

SCRIPT(clear_two)
{
    int64_t plain = OK(set_immediate(runtime, who("plain")));

    become("Alice");
    immediate_clear(&runtime->immediates, plain);
    immediate_clear(&runtime->immediates,
                    OK(set_immediate(runtime, who("bound"))));
    OK(set_immediate(runtime, who("third")));
}

static void cleared(void)
{
    run(TASK(clear_two));
    expect_output("third as Alice");
}

SCRIPT(run_over_a_promise)
{
    (void)runtime;
    OK(storage_run(&user, text_value("Bob"), who("inner")));
    note("then %d", (int)storage_get(&user).promise->outcome.value.number);
}

SCRIPT(store_a_promise)
{
    struct promise *seven =
        promise_resolved(&runtime->promises, number_value(7));

    OK(storage_enter(&user, promise_value(seven)));
    OK(set_timeout(runtime, TASK(run_over_a_promise), 10));
}

static void shared_value(void)
{
    run(TASK(store_a_promise));
    expect_output("inner as Bob | then 7");
}

SCRIPT(next_link)
{
    become("Alice");
    if (++links < 200) {
        OK(next_tick(runtime, TASK(next_link)));
    } else {
        expect(live_objects(runtime) < 10,
               "a handful of objects at the last link", "some for every link");
    }
}

static void chain(void)
{
    links = 0;
    run(TASK(next_link));
    expect_number("the number of links", links, 200);
}

SCRIPT(exit_early)
{
    use_every_queue(runtime, NULL);
    process_exit(runtime, 1);
}

static void early_exit(void)
{
    run(TASK(exit_early));
    expect_output("");
}

SCRIPT(use_up_memory)
{
    print_user(runtime, "inner");
    out_of_memory = true;
}

SCRIPT(go_hungry)
{
    int results[3];

    OK(storage_run(&user, text_value("Bob"), TASK(use_up_memory)));
    out_of_memory = true;
    results[0] = storage_enter(&user, text_value("Carol"));
    results[1] = storage_run(&user, text_value("Dave"), who("refused"));
    results[2] = next_tick(runtime, who("refused"));
    out_of_memory = false;
    expect_number("storage_enter()'s result", results[0], -ENOMEM);
    expect_number("storage_run()'s result", results[1], -ENOMEM);
    expect_number("next_tick()'s result", results[2], -ENOMEM);
    print_user(runtime, "outer");
}

SCRIPT(go_hungry_later)
{
    become("Alice");
    OK(set_timeout(runtime, TASK(go_hungry), 10));
}

static void no_memory(void)
{
    run(TASK(go_hungry_later));
    expect_output("inner as Bob | outer as Alice");
}

const struct scenario scenarios[] = {
    {nested, "a run has its value while it lasts, and then the old one is back",
     "inside a run as Alice, one as Bob and one as undefined"},
    {two_storages, "to set or put back one storage leaves the others alone",
     "inside a run of one storage, enter another"},
    {later_changes, "a callback sees the value of when it was asked for",
     "enter Alice, then(); enter Bob, then(); enter Carol"},
    {clean_slate, "a value ends with the task that entered it",
     "queue two ticks and then enter Alice; the first tick enters Bob"},
    {inner_task,
     "only the end of the outermost task clears the storages, or ends loans",
     "make a promise, enter Alice, and call another task through the scope"},
    {example, "every queue carries the value",
     "ask for six kinds of callback, each under its own name"},
    {snapshots, "snapshot_run() enters any snapshot, even NULL, and comes back",
     "a timeout of Carol's runs tasks under Alice's snapshot, and under none"},
    {throwing, "a listener for a throw sees the thrower's value",
     "an immediate of Alice's throws"},
    {cleared, "a task that is unbound lets go of what it held",
     "clear a plain immediate and a bound one, and leave a third"},
    {shared_value, "a stored object is held while it is needed, and no longer",
     "store a promise; in a timeout, run as Bob and then look at it"},
    {chain, "a chain of ticks takes no more memory as it goes on",
     "each of 200 ticks enters a value, and queues the next"},
    {early_exit, "what is still queued at the end is freed with the runtime",
     "ask for the example's six callbacks, and exit"},
    {no_memory, "with no memory, nothing runs under the wrong value",
     "memory runs out inside a run; then try to enter, to run and to queue"},
    {0}};
