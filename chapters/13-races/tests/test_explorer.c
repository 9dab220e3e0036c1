#include "exploring.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_text(const void *one, const void *other)
{
    return strcmp(one, other);
}

/** Searches, and returns the orders, sorted: "AB BA" for lines A and B. */
static const char *orders_of(struct explorer *explorer)
{
    static char all[1024];
    char orders[32][32] = {0};
    size_t used = 0;

    OK(explorer_run(explorer));
    CHECK(explorer->orders.count <= 32);
    for (size_t i = 0; i < explorer->orders.count; i++) {
        const char *output = explorer_order(explorer, i)->output;

        for (size_t length = 0; *output != '\0' && length < 31; output++) {
            if (*output != '\n') {
                orders[i][length++] = *output;
            }
        }
    }
    qsort(orders, explorer->orders.count, sizeof *orders, compare_text);
    for (size_t i = 0; i < explorer->orders.count; i++) {
        used += (size_t)snprintf(all + used, sizeof all - used, " %.31s",
                                 orders[i]);
    }
    return all + 1;
}

#define CHECK_TEXT(actual, expected) check_text(__LINE__, (actual), (expected))

static void check_text(int line, const char *actual, const char *expected)
{
    if (strcmp(actual, expected) != 0) {
        fprintf(stderr, "expected: %s\ngot:      %s\n", expected, actual);
        check_failed(__FILE__, line, "the text");
    }
}

#define CHECK_ORDERS(script, budget, expected)                                 \
    check_orders(__LINE__, (script), (budget), (expected))

static void check_orders(int line, void (*script)(struct runtime *, void *),
                         unsigned budget, const char *expected)
{
    struct explorer explorer = explorer_of(script);

    explorer.stall_budget = budget;
    check_text(line, orders_of(&explorer), expected);
    CHECK(!explorer.capped);
    explorer_destroy(&explorer);
}

/** Returns, in words, the one decision behind a script's second order. */
static const char *decider_of(void (*script)(struct runtime *, void *))
{
    static char text[DECISION_TEXT_SIZE];
    struct explorer explorer = explorer_of(script);

    OK(explorer_run(&explorer));
    CHECK(explorer.orders.count >= 2);
    CHECK_EQUAL(explorer_order(&explorer, 0)->decisions.count, 0);
    CHECK_EQUAL(explorer_order(&explorer, 1)->decisions.count, 1);
    decision_describe(ring_at(&explorer_order(&explorer, 1)->decisions, 0),
                      text);
    explorer_destroy(&explorer);
    return text;
}

STEP(timeout_and_immediate)
{
    OK(set_timeout(runtime, say("T"), 0));
    OK(set_immediate(runtime, say("I")));
}

static void the_entry_pass_decides_timeout_against_immediate(void)
{
    CHECK_ORDERS(timeout_and_immediate, 2, "IT TI");
    CHECK_ORDERS(timeout_and_immediate, 0, "IT");
    CHECK_TEXT(decider_of(timeout_and_immediate),
               "the clock slips 1 ms before the entry timers pass");
}

STEP(immediate_makes_timeout)
{
    print_label(runtime, "i");
    OK(set_timeout(runtime, say("T"), 0));
}

STEP(timeout_makes_immediate)
{
    print_label(runtime, "t");
    OK(set_immediate(runtime, say("I")));
}

STEP(cross)
{
    OK(set_immediate(runtime, TASK(immediate_makes_timeout)));
    OK(set_timeout(runtime, TASK(timeout_makes_immediate), 0));
}

STEP(crossed_pairs)
{
    OK(set_timeout(runtime, TASK(cross), 1000));
}

static void the_second_timeouts_start_decides_crossed_pairs(void)
{
    CHECK_ORDERS(crossed_pairs, 2, "itIT itTI");
    CHECK_TEXT(decider_of(crossed_pairs),
               "the clock slips 1 ms before the timeout 'T' reads its start");
}

STEP(inside_timer)
{
    OK(set_timeout(runtime, TASK(timeout_and_immediate), 1));
}

static void on_read(struct runtime *runtime, const struct file_result *result,
                    void *context)
{
    CHECK_EQUAL(result->error, 0);
    timeout_and_immediate(runtime, context);
}

STEP(inside_read)
{
    OK(read_file(runtime, __FILE__, (struct file_task){.run = on_read}));
}

static void no_stall_beats_a_check_phase_that_is_on_the_way(void)
{
    CHECK_ORDERS(inside_timer, 200, "IT");
    CHECK_ORDERS(inside_read, 200, "IT");
}

STEP(long_timeout_and_immediate)
{
    OK(set_timeout(runtime, say("T"), 100));
    OK(set_immediate(runtime, say("I")));
}

static void a_long_timer_needs_a_stall_as_long(void)
{
    CHECK_ORDERS(long_timeout_and_immediate, 99, "IT");
    CHECK_ORDERS(long_timeout_and_immediate, 100, "IT TI");
}

STEP(print_between)
{
    OK(set_timeout(runtime, say("T"), 5));
    print_label(runtime, "p");
    OK(set_immediate(runtime, say("I")));
}

STEP(print_before_and_between)
{
    print_label(runtime, "p");
    print_between(runtime, NULL);
}

static void only_the_first_print_is_slow(void)
{
    CHECK_ORDERS(print_between, 0, "pIT pTI");
    CHECK_ORDERS(print_before_and_between, 2, "ppIT");
    CHECK_TEXT(decider_of(print_between), "the first print takes 5 ms");
}

static struct timeout interval;
static int count;

STEP(beat)
{
    print_label(runtime, "b");
    if (++count == 2) {
        timeout_clear(&runtime->timeouts, &interval);
    }
}

STEP(interval_and_deadline)
{
    interval = (struct timeout){0};
    count = 0;
    print_label(runtime, "p");
    OK(interval_start(&runtime->timeouts, &interval, TASK(beat), 10));
    OK(set_timeout(runtime, say("D"), 22));
}

static void an_intervals_lateness_adds_up(void)
{
    CHECK_ORDERS(interval_and_deadline, 1, "pbbD");
    CHECK_ORDERS(interval_and_deadline, 2, "pbDb pbbD");
}

STEP(stat_and_immediate)
{
    OK(set_immediate(runtime, say("I")));
    OK(files_stat(&runtime->files, ".", say_on_file("S")));
}

STEP(two_failed_reads_and_immediate)
{
    OK(read_file(runtime, "", say_on_file("A")));
    OK(read_file(runtime, "", say_on_file("B")));
    OK(set_immediate(runtime, say("I")));
}

STEP(three_reads)
{
    OK(read_file(runtime, __FILE__, say_on_file("A")));
    OK(read_file(runtime, __FILE__, say_on_file("B")));
    OK(read_file(runtime, __FILE__, say_on_file("C")));
}

static void jobs_finish_at_any_poll_in_any_order(void)
{
    CHECK_ORDERS(stat_and_immediate, 0, "IS SI");
    CHECK_ORDERS(two_failed_reads_and_immediate, 0, "ABI AIB BAI BIA IAB IBA");
    CHECK_ORDERS(three_reads, 0, "ABC ACB BAC BCA CAB CBA");
    CHECK_TEXT(decider_of(stat_and_immediate),
               "the stat job misses the poll of turn 1");
}

STEP(stat_and_timeout)
{
    OK(files_stat(&runtime->files, ".", say_on_file("S")));
    OK(set_timeout(runtime, say("T"), 5));
}

static void waiting_for_a_job_is_charged(void)
{
    CHECK_ORDERS(stat_and_timeout, 4, "ST");
    CHECK_ORDERS(stat_and_timeout, 5, "ST TS");
}

static void on_stat(struct runtime *runtime, const struct file_result *result,
                    void *context)
{
    (void)runtime;
    (void)result;
    (void)context;
    count = 1;
}

STEP(spin_until_done)
{
    if (count == 0) {
        OK(set_immediate(runtime, TASK(spin_until_done)));
    } else {
        print_label(runtime, "done");
    }
}

STEP(spin_for_stat)
{
    count = 0;
    OK(files_stat(&runtime->files, ".", (struct file_task){.run = on_stat}));
    spin_until_done(runtime, NULL);
}

static void a_job_cannot_be_late_for_ever(void)
{
    CHECK_ORDERS(spin_for_stat, 2, "done");
}

static uint64_t date_now(struct runtime *runtime)
{
    return core_update_time(&runtime->loop.core, READ_BY_PROGRAM);
}

static uint64_t began;

STEP(print_elapsed)
{
    OK(console_log(runtime, "%d", (int)(date_now(runtime) - began)));
}

STEP(time_a_timeout)
{
    began = date_now(runtime);
    OK(set_timeout(runtime, TASK(print_elapsed), 5));
}

static void a_program_that_reads_the_time_sees_the_slips(void)
{
    CHECK_ORDERS(time_a_timeout, 2, "5 6 7");
}

static void on_loop_timer(struct loop *loop, struct timer *timer)
{
    OK(print_line(&loop->core, "%s", (char *)timer->context));
}

STEP(loop_timer_and_immediate)
{
    static struct timer timer;

    timer = (struct timer){.callback = on_loop_timer, .context = "L"};
    OK(timer_start(&runtime->loop.timers, &timer, 2));
    OK(set_immediate(runtime, say("I")));
}

static void the_loops_own_handles_are_explored_too(void)
{
    CHECK_ORDERS(loop_timer_and_immediate, 1, "IL");
    CHECK_ORDERS(loop_timer_and_immediate, 2, "IL LI");
}

STEP(exit_with_3)
{
    process_exit(runtime, 3);
}

STEP(exit_with_4)
{
    process_exit(runtime, 4);
}

STEP(race_to_exit)
{
    OK(set_timeout(runtime, TASK(exit_with_3), 1));
    OK(set_immediate(runtime, TASK(exit_with_4)));
}

static void an_exit_code_is_part_of_an_order(void)
{
    struct explorer explorer = explorer_of(race_to_exit);

    OK(explorer_run(&explorer));
    CHECK_EQUAL(explorer.orders.count, 2);
    CHECK_EQUAL(explorer_order(&explorer, 0)->exit_code, 4);
    CHECK_EQUAL(explorer_order(&explorer, 1)->exit_code, 3);
    CHECK_EQUAL(
        explorer_replay(&explorer, explorer_order(&explorer, 1), real().tracer),
        3);
    explorer_destroy(&explorer);
}

static void an_order_can_be_replayed(void)
{
    struct explorer explorer = explorer_of(crossed_pairs);

    OK(explorer_run(&explorer));
    OK(explorer_replay(&explorer, explorer_order(&explorer, 1), real().tracer));
    CHECK_OUTPUT("i t I T");
    OK(explorer_replay(&explorer, explorer_order(&explorer, 0), real().tracer));
    CHECK_OUTPUT("i t T I");
    explorer_destroy(&explorer);
}

static void merging_saves_runs_and_loses_no_order(void)
{
    struct explorer explorer = explorer_of(crossed_pairs);

    CHECK_TEXT(orders_of(&explorer), "itIT itTI");
    size_t merged = explorer.schedules_run;

    explorer.merge = false;
    CHECK_TEXT(orders_of(&explorer), "itIT itTI");
    CHECK(explorer.schedules_run > 10 * merged);
    explorer_destroy(&explorer);
}

static void reaching_the_cap_is_reported(void)
{
    struct explorer explorer = explorer_of(three_reads);

    explorer.most_schedules = 3;
    OK(explorer_run(&explorer));
    CHECK(explorer.capped);
    CHECK_EQUAL(explorer.schedules_run, 3);
    explorer_destroy(&explorer);
}

static void a_search_for_one_order_stops_there(void)
{
    struct explorer explorer = explorer_of(three_reads);

    explorer.wanted = "B\nA\nC\n";
    CHECK(strstr(orders_of(&explorer), "BAC") != NULL);
    CHECK(explorer.schedules_run < 10);
    explorer_destroy(&explorer);
}

static int fail_third_run(struct runtime *runtime, void *context)
{
    return count == 2 ? -EIO : run_explored(runtime, context);
}

static void count_clean_up(void *context)
{
    (void)context;
    count++;
}

static void an_error_from_the_program_ends_the_search(void)
{
    struct explorer explorer = explorer_of(crossed_pairs);

    count = 0;
    explorer.program = (struct program){fail_third_run, count_clean_up, NULL};
    CHECK_EQUAL(explorer_run(&explorer), -EIO);
    CHECK_EQUAL(count, 3);
    CHECK(explorer.orders.count > 0);
    explorer_destroy(&explorer);
}

STEP(immediate_only_at_first)
{
    OK(files_stat(&runtime->files, ".", say_on_file("S")));
    if (count++ == 0) {
        OK(set_immediate(runtime, say("I")));
    }
}

static void a_program_that_changes_its_mind_does_not_hang(void)
{
    struct explorer explorer = explorer_of(immediate_only_at_first);

    count = 0;
    CHECK_EQUAL(explorer_run(&explorer), -EINVAL);
    explorer_destroy(&explorer);
}

CASES(CASE(a_program_that_changes_its_mind_does_not_hang),
      CASE(the_entry_pass_decides_timeout_against_immediate),
      CASE(the_second_timeouts_start_decides_crossed_pairs),
      CASE(no_stall_beats_a_check_phase_that_is_on_the_way),
      CASE(a_long_timer_needs_a_stall_as_long),
      CASE(only_the_first_print_is_slow), CASE(an_intervals_lateness_adds_up),
      CASE(jobs_finish_at_any_poll_in_any_order),
      CASE(waiting_for_a_job_is_charged), CASE(a_job_cannot_be_late_for_ever),
      CASE(a_program_that_reads_the_time_sees_the_slips),
      CASE(the_loops_own_handles_are_explored_too),
      CASE(an_exit_code_is_part_of_an_order), CASE(an_order_can_be_replayed),
      CASE(merging_saves_runs_and_loses_no_order),
      CASE(reaching_the_cap_is_reported),
      CASE(a_search_for_one_order_stops_there),
      CASE(an_error_from_the_program_ends_the_search));
