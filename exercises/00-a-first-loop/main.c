/*
 * A whole event loop, but for the loop: write run_loop(), near the end.
 * README.md, beside this file, has the rules.
 */
#define _XOPEN_SOURCE 700 /* Asks the headers for Unix's functions too. */

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/** A call to be made later: `callback(argument)`. */
struct task {
    void (*callback)(int argument);
    int argument;
    long long due; /* A timer's deadline. Other tasks have 0. */
};

enum {
    MOST_TASKS = 64
};

/** Tasks, in the order in which they are to run. */
struct queue {
    struct task tasks[MOST_TASKS];
    int count;
};

static struct queue ticks;
static struct queue immediates;
static struct queue timers;

/** Puts a task behind all those that are due no later than it is. */
static void add(struct queue *queue, struct task task)
{
    if (queue->count == MOST_TASKS) {
        fprintf(stderr, "too many tasks\n");
        exit(1);
    }
    int place = queue->count++;

    while (place > 0 && queue->tasks[place - 1].due > task.due) {
        queue->tasks[place] = queue->tasks[place - 1];
        place--;
    }
    queue->tasks[place] = task;
}

/** Takes the first task off a queue that is not empty, and calls it. */
static void run_first(struct queue *queue)
{
    struct task task = queue->tasks[0];

    queue->count--;
    for (int i = 0; i < queue->count; i++) {
        queue->tasks[i] = queue->tasks[i + 1];
    }
    task.callback(task.argument);
}

/** Returns the milliseconds since some fixed moment. */
static long long now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000LL + time.tv_nsec / 1000000;
}

static void next_tick(void (*callback)(int), int argument)
{
    add(&ticks, (struct task){callback, argument, 0});
}

static void set_immediate(void (*callback)(int), int argument)
{
    add(&immediates, (struct task){callback, argument, 0});
}

static void set_timeout(void (*callback)(int), int argument, int delay)
{
    add(&timers, (struct task){callback, argument, now() + delay});
}

static void sleep_until(long long deadline)
{
    long long delay = deadline - now();

    if (delay > 0) {
        poll(NULL, 0, (int)delay); /* With nothing to watch, it just sleeps. */
    }
}

static void run_loop(void)
{
    /* TODO: come back for everything that was put off. */
}

static void say(int number)
{
    printf("%d\n", number);
}

/** Says a number, and leaves each of the next three to a different queue. */
static void fan_out(int number)
{
    say(number);
    set_timeout(say, number + 1, 100);
    set_immediate(say, number + 2);
    next_tick(say, number + 3);
}

int main(void)
{
    set_immediate(fan_out, 1);
    next_tick(fan_out, 5);
    say(9);

    run_loop();
    return 0;
}
