#include "checker.h"
#include "first_loop.h"

static void say(int number)
{
    note("%d", number);
}

static void run(void)
{
    first_loop.run();
    first_clock = (struct first_clock){0};
}

static void tick_again(int number)
{
    say(number);
    if (number < 3) {
        first_loop.tick(tick_again, number + 1);
    }
}

static void only_ticks(void)
{
    run();
    first_loop.tick(tick_again, 1);
    run();
    expect_output("1 2 3");
}

static void fan_out(int number)
{
    say(number);
    first_loop.timeout(say, number + 1, 100);
    first_loop.immediate(say, number + 2);
    first_loop.tick(say, number + 3);
}

static void example(void)
{
    first_loop.immediate(fan_out, 1);
    first_loop.tick(fan_out, 5);
    say(9);
    run();
    expect_example();
}

static void tick_after(int number)
{
    say(number);
    first_loop.tick(say, number + 1);
}

static void ticks_between_timers(void)
{
    first_loop.timeout(tick_after, 1, 10);
    first_loop.timeout(tick_after, 3, 10);
    run();
    expect_output("1 2 3 4");
}

static void say_time(int number)
{
    note("%d at %lld ms", number, first_loop.time());
}

static void sleeps(void)
{
    first_loop.timeout(say_time, 3, 300);
    first_loop.timeout(say_time, 2, 100);
    first_loop.immediate(say_time, 1);
    first_loop.run();
    expect_output("1 at 0 ms | 2 at 100 ms | 3 at 300 ms");
    expect(first_clock.reads < 1000, "a loop that sleeps until a timer is due",
           "one that looks at the clock again and again");
    run();
}

static void slow_immediate(int number)
{
    say(number);
    first_loop.immediate(say, 4);
    first_clock.now += 20;
}

static void immediates_take_one_turn(void)
{
    first_loop.timeout(say, 3, 10);
    first_loop.immediate(slow_immediate, 1);
    first_loop.immediate(say, 2);
    run();
    expect_output("1 2 3 4");
}

static void slow_timer(int number)
{
    say(number);
    first_loop.timeout(say, 4, 1);
    first_loop.immediate(say, 3);
    first_clock.now += 20;
}

static void timers_take_one_turn(void)
{
    first_loop.timeout(slow_timer, 1, 10);
    first_loop.timeout(say, 2, 10);
    run();
    expect_output("1 2 3 4");
}

static void immediates_begin(void)
{
    first_loop.timeout(say, 2, 0);
    first_loop.immediate(say, 1);
    run();
    expect_output("1 2");
}

const struct scenario scenarios[] = {
    {only_ticks, "ticks run until none is left",
     "the script queues tick 1, which queues 2, which queues 3"},
    {example, "ticks follow the script and every immediate; timers wait",
     "the puzzle of the nine numbers"},
    {ticks_between_timers, "ticks follow every timer",
     "timers 1 and 3 are due together, and each queues the next number as a "
     "tick"},
    {sleeps,
     "the loop sleeps only if it has nothing to do until a timer is due",
     "1 is an immediate, and 2 and 3 are timers for 100 and 300 ms"},
    {immediates_take_one_turn,
     "an immediate that is queued during their turn waits for the next",
     "immediates 1 and 2 are waiting; 1 queues immediate 4, and is so slow "
     "that timer 3 falls due"},
    {timers_take_one_turn,
     "a timer that falls due during their turn waits for the next",
     "timers 1 and 2 are due together; 1 queues immediate 3 and a short timer "
     "4, and is so slow that 4 falls due"},
    {immediates_begin, "the immediates take the first turn",
     "the script sets timer 2 with no delay, and then immediate 1"},
    {0}};
