#include "ending.h"
#include "scarcity.h"

#include <errno.h>
#include <string.h>

static struct timeout interval;

static void exit_with(struct runtime *runtime, void *code)
{
    process_exit(runtime, *(int *)code);
}

static void print_and_set_code(struct runtime *runtime, void *code)
{
    print_event(runtime, "exit");
    runtime->process.exit_code = *(int *)code;
}

STEP(queue_tick_and_microtask)
{
    OK(next_tick(runtime, say("tick")));
    OK(queue_microtask(runtime, say("microtask")));
}

STEP(queue_and_throw)
{
    queue_tick_and_microtask(runtime, NULL);
    throw_label(runtime, "a");
}

static void ticks_and_microtasks_do_not_revive_the_loop(void)
{
    be_born();
    process_on(&subject, ON_BEFORE_EXIT, TASK(queue_tick_and_microtask));
    listen_for(ON_EXIT);
    CHECK_END(NOTHING, 0, "tick microtask exit0");
}

static void the_exit_code_is_heard_and_may_be_changed(void)
{
    be_born();
    subject.process.exit_code = 2;
    listen_for(ON_BEFORE_EXIT);
    process_on(&subject, ON_EXIT,
               (struct task){print_and_set_code, &(int){-1}, NULL});
    OK(set_timeout(&subject, say("timeout"), 5));
    CHECK_END(NOTHING, 255, "timeout before2 exit2");

    be_born();
    process_on(&subject, ON_EXIT,
               (struct task){print_and_set_code, &(int){0}, NULL});
    CHECK_END(throwing("a"), 0, "exit1");
}

static void exiting_twice_emits_once_and_the_inner_code_wins(void)
{
    be_born();
    process_on(&subject, ON_EXIT, (struct task){exit_with, &(int){9}, NULL});
    CHECK_END(((struct task){exit_with, &(int){3}, NULL}), 9, "");
}

static void say_file(struct runtime *runtime, const struct file_result *result,
                     void *context)
{
    (void)result;
    (void)context;
    OK(console_log(runtime, "file"));
}

static void leave_work_in_every_queue(void)
{
    interval = (struct timeout){0};
    OK(interval_start(&subject.timeouts, &interval, say("interval"), 50));
    OK(set_timeout(&subject, say("timeout"), 1));
    OK(set_immediate(&subject, say("immediate")));
    OK(read_file(&subject, "LICENSE", (struct file_task){.run = say_file}));
    queue_tick_and_microtask(&subject, NULL);
    reject("r");
}

static void work_then(struct runtime *runtime, void *context)
{
    const struct task *ending = context;

    leave_work_in_every_queue();
    ending->run(runtime, ending->context);
}

static int queue_on(int queue, struct task task)
{
    switch (queue) {
    case 0:
        return next_tick(&subject, task);
    case 1:
        return queue_microtask(&subject, task);
    case 2:
        return (int)set_immediate(&subject, task);
    default:
        return set_timeout(&subject, task, 1);
    }
}

static void an_early_end_abandons_and_frees_every_queue(void)
{
    struct task endings[] = {throwing("a"), {exit_with, &(int){1}, NULL}};
    long blocks = live_blocks;

    for (int i = 0; i < 8; i++) {
        be_born();
        listen_for(ON_BEFORE_EXIT);
        listen_for(ON_EXIT);
        OK(queue_on(i / 2, (struct task){work_then, &endings[i % 2], NULL}));
        OK(queue_on(i / 2, say("sibling")));
        CHECK_END(NOTHING, 1, "exit1");
        CHECK_EQUAL(subject.process.crashed, i % 2 == 0);
        CHECK_EQUAL(live_blocks, blocks);
    }
}

static void a_throw_on_the_way_out_does_not_hide_the_first_cause(void)
{
    be_born();
    process_on(&subject, ON_EXIT, throwing("b"));
    CHECK_END(throwing("a"), 1, "");
    CHECK(strcmp(subject.process.fatal_error.text, "a") == 0);

    be_born();
    process_on(&subject, ON_EXIT, throwing("b"));
    CHECK_END(((struct task){exit_with, &(int){3}, NULL}), 3, "");
}

static void a_throw_from_the_exit_listener_loses_the_last_drain(void)
{
    be_born();
    process_on(&subject, ON_EXIT, TASK(queue_and_throw));
    CHECK_END(NOTHING, 1, "");

    be_born();
    listen_for(ON_UNCAUGHT_EXCEPTION);
    process_on(&subject, ON_EXIT, TASK(queue_and_throw));
    CHECK_END(NOTHING, 0, "caught:a");
}

static void be_born_careful(void)
{
    be_born();
    listen_for(ON_UNCAUGHT_EXCEPTION);
}

static void make_timeouts_overdue(void)
{
    core_block(&subject.loop.core, 10);
}

static void a_throw_from_the_script_loses_no_drain(void)
{
    be_born_careful();
    OK(set_timeout(&subject, say("timeout"), 1));
    make_timeouts_overdue();
    CHECK_END(TASK(queue_and_throw), 0, "caught:a tick microtask timeout");
}

static void a_thrower_is_overtaken_only_within_its_list(void)
{
    be_born_careful();
    OK(set_timeout(&subject, TASK(queue_and_throw), 1));
    OK(set_timeout(&subject, say("same"), 1));
    make_timeouts_overdue();
    CHECK_END(NOTHING, 0, "caught:a same tick microtask");

    be_born_careful();
    OK(set_timeout(&subject, TASK(queue_and_throw), 1));
    OK(set_timeout(&subject, say("other"), 2));
    make_timeouts_overdue();
    CHECK_END(NOTHING, 0, "caught:a tick microtask other");
}

STEP(clear_self_and_throw)
{
    timeout_clear(&runtime->timeouts, &interval);
    queue_and_throw(runtime, NULL);
}

static void a_thrower_that_deletes_its_list_is_overtaken_by_the_next(void)
{
    be_born_careful();
    interval = (struct timeout){0};
    OK(timeout_start(&subject.timeouts, &interval, TASK(clear_self_and_throw),
                     1));
    OK(set_timeout(&subject, say("other"), 2));
    make_timeouts_overdue();
    CHECK_END(NOTHING, 0, "caught:a other tick microtask");
}

STEP(queue_loop_work_and_throw)
{
    process_off(runtime, ON_BEFORE_EXIT);
    OK(set_timeout(runtime, say("timeout"), 1));
    OK(set_immediate(runtime, say("immediate")));
    make_timeouts_overdue();
    queue_and_throw(runtime, NULL);
}

static void a_throw_from_the_last_immediate_starts_a_new_batch(void)
{
    be_born_careful();
    OK(set_immediate(&subject, TASK(queue_loop_work_and_throw)));
    CHECK_END(NOTHING, 0, "caught:a immediate tick microtask timeout");
}

static void a_throw_from_before_exit_loses_a_drain(void)
{
    be_born_careful();
    process_on(&subject, ON_BEFORE_EXIT, TASK(queue_loop_work_and_throw));
    CHECK_END(NOTHING, 0, "caught:a timeout tick microtask immediate");
}

static void microtasks_carry_on_after_a_throw(void)
{
    be_born_careful();
    OK(queue_microtask(&subject, TASK(queue_and_throw)));
    OK(queue_microtask(&subject, say("next")));
    CHECK_END(NOTHING, 0, "caught:a next microtask tick");
}

static void an_empty_immediate_rescues_the_stranded_ticks(void)
{
    be_born_careful();
    listen_for(ON_BEFORE_EXIT);
    OK(next_tick(&subject, TASK(queue_and_throw)));
    CHECK_END(NOTHING, 0, "caught:a tick microtask before0");
}

STEP(clear_interval_and_say)
{
    timeout_clear(&runtime->timeouts, &interval);
    OK(console_log(runtime, "timeout"));
}

STEP(set_one_timeout)
{
    listen_for(ON_UNCAUGHT_EXCEPTION);
    OK(set_timeout(runtime, TASK(clear_interval_and_say), 5));
}

static void an_interval_that_throws_is_back_before_the_listener_runs(void)
{
    be_born();
    process_on(&subject, ON_UNCAUGHT_EXCEPTION, TASK(set_one_timeout));
    interval = (struct timeout){0};
    OK(interval_start(&subject.timeouts, &interval, throwing("beat"), 5));
    CHECK_END(NOTHING, 0, "caught:beat timeout");
}

static void a_removed_listener_no_longer_saves_the_process(void)
{
    be_born_careful();
    process_off(&subject, ON_UNCAUGHT_EXCEPTION);
    CHECK_END(throwing("a"), 1, "");
}

static void no_memory_for_the_empty_immediate_is_an_error(void)
{
    be_born();
    process_on(&subject, ON_UNCAUGHT_EXCEPTION, NOTHING);
    fail_allocation(0);
    CHECK_END(throwing("a"), -ENOMEM, "");
}

static struct outcome finish_at_once(struct runtime *runtime,
                                     struct value value, void *context)
{
    (void)runtime;
    (void)context;
    return returns(value);
}

static void attempt_a_module(long count)
{
    be_born();
    fail_allocation(count);

    int error = run_module(&subject, (struct handler){.run = finish_at_once});

    CHECK_EQUAL(error, count == 0 ? -ENOMEM : 0);

    int code = runtime_run(&subject, NOTHING);

    CHECK_EQUAL(code, allocation_failed && error == 0);
    runtime_destroy(&subject);
}

static void a_module_that_runs_out_of_memory_fails_aloud(void)
{
    CHECK(fail_each_allocation(attempt_a_module) > 4);
}

CASES(CASE(ticks_and_microtasks_do_not_revive_the_loop),
      CASE(the_exit_code_is_heard_and_may_be_changed),
      CASE(exiting_twice_emits_once_and_the_inner_code_wins),
      CASE(an_early_end_abandons_and_frees_every_queue),
      CASE(a_throw_on_the_way_out_does_not_hide_the_first_cause),
      CASE(a_throw_from_the_exit_listener_loses_the_last_drain),
      CASE(a_throw_from_the_script_loses_no_drain),
      CASE(a_thrower_is_overtaken_only_within_its_list),
      CASE(a_thrower_that_deletes_its_list_is_overtaken_by_the_next),
      CASE(a_throw_from_the_last_immediate_starts_a_new_batch),
      CASE(a_throw_from_before_exit_loses_a_drain),
      CASE(microtasks_carry_on_after_a_throw),
      CASE(an_empty_immediate_rescues_the_stranded_ticks),
      CASE(an_interval_that_throws_is_back_before_the_listener_runs),
      CASE(a_removed_listener_no_longer_saves_the_process),
      CASE(no_memory_for_the_empty_immediate_is_an_error),
      CASE(a_module_that_runs_out_of_memory_fails_aloud));
