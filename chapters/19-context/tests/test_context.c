#include "scarcity.h"

#include "context.h"
#include "runtime.h"

#include <errno.h>

static struct runtime runtime;
static struct storage user, other;
static struct timeout timeout;
static struct promise *shared;
static int count;

#define SCRIPT(name)                                                           \
    static void name(__attribute__((unused)) struct runtime *unused,           \
                     __attribute__((unused)) void *context)
#define TASK(function) ((struct task){.run = (function)})

static const char *text_in(const struct storage *storage)
{
    struct value value = storage_get(storage);

    return value.kind == VALUE_TEXT ? value.text : "-";
}

SCRIPT(print)
{
    console_log(&runtime, "%s", text_in(&user));
}

static struct outcome print_reaction(struct runtime *unused, struct value value,
                                     void *context)
{
    print(unused, context);
    return returns(value);
}

static void print_file(struct runtime *unused, const struct file_result *result,
                       void *context)
{
    (void)result;
    print(unused, context);
}

static void become(const char *name)
{
    CHECK_EQUAL(storage_enter(&user, text_value(name)), 0);
}

static void begin(void)
{
    CHECK_EQUAL(runtime_init(&runtime, simulated()), 0);
    storage_init(&user, &runtime.promises);
    storage_init(&other, &runtime.promises);
    timeout = (struct timeout){0};
    count = 0;
}

/** Every snapshot and binding must be gone before the runtime is. */
static void run(struct task script)
{
    begin();
    CHECK_EQUAL(runtime_run(&runtime, script), 0);
    CHECK(runtime.scope.snapshot == NULL);
    CHECK(list_is_empty(&runtime.promises.objects.kept));
    runtime_destroy(&runtime);
}

SCRIPT(use_every_queue)
{
    struct promise *settled = promise_resolved(&runtime.promises, UNDEFINED);

    CHECK(set_immediate(&runtime, TASK(print)) > 0);
    become("timeout");
    CHECK_EQUAL(set_timeout(&runtime, TASK(print), 5), 0);
    become("immediate");
    CHECK(set_immediate(&runtime, TASK(print)) > 0);
    become("microtask");
    CHECK_EQUAL(queue_microtask(&runtime, TASK(print)), 0);
    become("then");
    promise_then(settled, (struct handler){.run = print_reaction});
    become("tick");
    CHECK_EQUAL(next_tick(&runtime, TASK(print)), 0);
    become("script");
}

static void every_queue_carries_it(void)
{
    run(TASK(use_every_queue));
    CHECK_OUTPUT("tick microtask then - immediate timeout");
}

SCRIPT(use_a_file)
{
    become("file");
    CHECK_EQUAL(
        read_file(&runtime, "LICENSE", (struct file_task){.run = print_file}),
        0);
    become("script");
}

static void a_file_request_carries_it(void)
{
    run(TASK(use_a_file));
    CHECK_OUTPUT("file");
}

SCRIPT(beat)
{
    print(&runtime, NULL);
    become("changed");
    if (++count == 1) {
        CHECK_EQUAL(timeout_refresh(&runtime.timeouts, &timeout), 0);
    } else if (count == 3) {
        timeout_clear(&runtime.timeouts, &timeout);
    }
}

SCRIPT(start_interval)
{
    become("start");
    CHECK_EQUAL(interval_start(&runtime.timeouts, &timeout, TASK(beat), 5), 0);
}

static void every_beat_begins_afresh(void)
{
    run(TASK(start_interval));
    CHECK_OUTPUT("start start start");
}

SCRIPT(refresh)
{
    become("refresher");
    CHECK_EQUAL(timeout_refresh(&runtime.timeouts, &timeout), 0);
}

SCRIPT(refresh_early_and_late)
{
    become("starter");
    CHECK_EQUAL(timeout_start(&runtime.timeouts, &timeout, TASK(print), 5), 0);
    CHECK_EQUAL(set_timeout(&runtime, TASK(refresh), 2), 0);
    CHECK_EQUAL(set_timeout(&runtime, TASK(refresh), 20), 0);
}

static void only_a_revived_timeout_changes_hands(void)
{
    run(TASK(refresh_early_and_late));
    CHECK_OUTPUT("starter refresher");
}

SCRIPT(ask_and_think_again)
{
    become("dropped");
    immediate_clear(&runtime.immediates, set_immediate(&runtime, TASK(print)));
    CHECK_EQUAL(timeout_start(&runtime.timeouts, &timeout, TASK(print), 5), 0);
    CHECK_EQUAL(timeout_start(&runtime.timeouts, &timeout, TASK(print), 9), 0);
    timeout_clear(&runtime.timeouts, &timeout);
    promise_then(promise_new(&runtime.promises),
                 (struct handler){.run = print_reaction});
    CHECK_EQUAL(next_tick(&runtime, (struct task){0}), -EINVAL);
}

static void what_never_runs_lets_go(void)
{
    run(TASK(ask_and_think_again));
    CHECK_OUTPUT("");
}

SCRIPT(tick_again)
{
    static long blocks;

    become("chain");
    if (++count == 10) {
        blocks = live_blocks;
    }
    if (count < 1000) {
        CHECK_EQUAL(next_tick(&runtime, TASK(tick_again)), 0);
    } else {
        CHECK_EQUAL(live_blocks, blocks);
    }
}

static void a_chain_of_ticks_does_not_grow(void)
{
    run(TASK(tick_again));
    CHECK_EQUAL(count, 1000);
}

SCRIPT(throw_up)
{
    throw_error(&runtime, error_value("boom"));
}

SCRIPT(fail_twice)
{
    process_on(&runtime, ON_UNCAUGHT_EXCEPTION, TASK(print));
    process_on(&runtime, ON_UNHANDLED_REJECTION, TASK(print));
    process_on(&runtime, ON_EXIT, TASK(print));
    become("maker");
    shared = promise_new(&runtime.promises);
    become("rejecter");
    promise_reject(shared, UNDEFINED);
    become("thrower");
    CHECK_EQUAL(set_timeout(&runtime, TASK(throw_up), 5), 0);
}

static void listeners_hear_whose_failure_it_was(void)
{
    run(TASK(fail_twice));
    CHECK_OUTPUT("rejecter thrower -");
}

SCRIPT(enter_the_other)
{
    CHECK_EQUAL(storage_enter(&other, text_value("other")), 0);
    print(&runtime, NULL);
}

SCRIPT(nest)
{
    user.fallback = text_value("fallback");
    print(&runtime, NULL);
    become("outer");
    CHECK_EQUAL(storage_run(&user, text_value("inner"), TASK(enter_the_other)),
                0);
    CHECK_EQUAL(storage_run(&user, UNDEFINED, TASK(print)), 0);
    snapshot_run(&runtime.scope, NULL, TASK(print));
    console_log(&runtime, "%s %s", text_in(&user), text_in(&other));
    CHECK_EQUAL(next_tick(&runtime, TASK(print)), 0);
    storage_disable(&user);
    console_log(&runtime, "%s", text_in(&other));
}

static void run_exit_and_disable(void)
{
    run(TASK(nest));
    CHECK_OUTPUT("fallback inner - fallback outer other other fallback");
}

SCRIPT(look_at_promise)
{
    CHECK(storage_get(&user).promise == shared);
    CHECK_EQUAL(shared->outcome.value.number, 7);
    storage_disable(&user);
    count++;
}

SCRIPT(store_promise)
{
    shared = promise_resolved(&runtime.promises, number_value(7));
    CHECK_EQUAL(storage_enter(&user, promise_value(shared)), 0);
    CHECK_EQUAL(storage_enter(&other, promise_value(shared)), 0);
    CHECK_EQUAL(set_timeout(&runtime, TASK(look_at_promise), 5), 0);
}

static void a_snapshot_keeps_its_values(void)
{
    run(TASK(store_promise));
    CHECK_EQUAL(count, 1);
}

SCRIPT(expect_inner)
{
    CHECK_EQUAL(storage_get(&user).number, 1);
    count--;
}

static void expect_inner_file(struct runtime *unused,
                              const struct file_result *result, void *context)
{
    (void)result;
    expect_inner(unused, context);
}

static void count_unless_refused(int64_t result)
{
    CHECK(result >= 0 || result == -ENOMEM);
    count += result >= 0;
}

SCRIPT(ask_for_all)
{
    count_unless_refused(next_tick(&runtime, TASK(expect_inner)));
    count_unless_refused(queue_microtask(&runtime, TASK(expect_inner)));
    count_unless_refused(set_immediate(&runtime, TASK(expect_inner)));
    count_unless_refused(set_timeout(&runtime, TASK(expect_inner), 5));
    count_unless_refused(
        files_stat(&runtime.files, "LICENSE",
                   (struct file_task){.run = expect_inner_file}));
}

SCRIPT(run_short_of_memory)
{
    fail_allocation(*(long *)context);

    int error = storage_run(&user, number_value(1), TASK(ask_for_all));

    CHECK(error == 0 || (error == -ENOMEM && count == 0));
    CHECK_EQUAL(storage_get(&user).kind, VALUE_UNDEFINED);
}

static void attempt(long allocations)
{
    run((struct task){.run = run_short_of_memory, .context = &allocations});
    CHECK_EQUAL(count, 0);
}

static void no_callback_runs_with_the_wrong_value(void)
{
    CHECK(fail_each_allocation(attempt) >= 10);
}

SCRIPT(leave_in_a_hurry)
{
    use_every_queue(&runtime, NULL);
    use_a_file(&runtime, NULL);
    process_exit(&runtime, 3);
}

static void an_early_exit_frees_everything(void)
{
    long blocks = live_blocks;

    begin();
    CHECK_EQUAL(runtime_run(&runtime, TASK(leave_in_a_hurry)), 3);
    runtime_destroy(&runtime);
    CHECK_OUTPUT("");
    CHECK_EQUAL(live_blocks, blocks);
}

CASES(CASE(every_queue_carries_it), CASE(a_file_request_carries_it),
      CASE(every_beat_begins_afresh),
      CASE(only_a_revived_timeout_changes_hands), CASE(what_never_runs_lets_go),
      CASE(a_chain_of_ticks_does_not_grow),
      CASE(listeners_hear_whose_failure_it_was), CASE(run_exit_and_disable),
      CASE(a_snapshot_keeps_its_values),
      CASE(no_callback_runs_with_the_wrong_value),
      CASE(an_early_exit_frees_everything));
