#include "exercise.h"

// BEGIN loop
/* Why it is so short: most of chapters 1 to 6 is about what this leaves out,
 * which is cancelling, failing, and having a great many of everything. The
 * order needs only four queues, a drain after every callback, and phases that
 * each fix their work before they begin. */
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MOST_TASKS = 100
};

/** Tasks by `due`, and then by age. Only a timer's `due` is not 0. */
struct queue {
    struct entry {
        struct my_task task;
        long long due;
    } entries[MOST_TASKS];
    size_t count;
};

struct my_loop {
    struct queue ticks, microtasks, immediates, timers;
    struct pollfd input; /* Its `fd` is -1 unless `on_input` is waiting. */
    struct my_task on_input;
};

static long long now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000LL + time.tv_nsec / 1000000;
}

static void add(struct queue *queue, struct my_task task, long long due)
{
    size_t place = queue->count++;

    for (; place > 0 && queue->entries[place - 1].due > due; place--) {
        queue->entries[place] = queue->entries[place - 1];
    }
    queue->entries[place] = (struct entry){task, due};
}

static void run_first(struct queue *queue)
{
    struct my_task task = queue->entries[0].task;

    memmove(queue->entries, queue->entries + 1,
            --queue->count * sizeof *queue->entries);
    task.run(task.context);
}

static void drain(struct my_loop *loop)
{
    do {
        while (loop->ticks.count > 0) {
            run_first(&loop->ticks);
        }
        while (loop->microtasks.count > 0) {
            run_first(&loop->microtasks);
        }
    } while (loop->ticks.count > 0);
}

static void run_timers(struct my_loop *loop)
{
    long long began = now();

    while (loop->timers.count > 0 && loop->timers.entries[0].due <= began) {
        run_first(&loop->timers);
        drain(loop);
    }
}

static int poll_timeout(const struct my_loop *loop)
{
    if (loop->immediates.count > 0) {
        return 0;
    }
    if (loop->timers.count == 0) {
        return -1;
    }
    long long delay = loop->timers.entries[0].due - now();

    return delay > 0 ? (int)delay : 0;
}

static void run_poll(struct my_loop *loop)
{
    if (poll(&loop->input, 1, poll_timeout(loop)) > 0) {
        loop->input.fd = -1;
        loop->on_input.run(loop->on_input.context);
        drain(loop);
    }
}

static void run_immediates(struct my_loop *loop)
{
    for (size_t left = loop->immediates.count; left > 0; left--) {
        run_first(&loop->immediates);
        drain(loop);
    }
}

void my_loop_run(struct my_loop *loop)
{
    drain(loop);
    run_timers(loop); /* The entry pass. */
    while (loop->timers.count > 0 || loop->immediates.count > 0 ||
           loop->input.fd >= 0) {
        run_poll(loop);
        run_immediates(loop);
        run_timers(loop);
    }
}

struct my_loop *my_loop_new(void)
{
    struct my_loop *loop = calloc(1, sizeof *loop);

    if (loop != NULL) {
        loop->input = (struct pollfd){.fd = -1, .events = POLLIN};
    }
    return loop;
}

void my_loop_free(struct my_loop *loop)
{
    free(loop);
}

void my_next_tick(struct my_loop *loop, struct my_task task)
{
    add(&loop->ticks, task, 0);
}

void my_queue_microtask(struct my_loop *loop, struct my_task task)
{
    add(&loop->microtasks, task, 0);
}

void my_set_immediate(struct my_loop *loop, struct my_task task)
{
    add(&loop->immediates, task, 0);
}

void my_set_timeout(struct my_loop *loop, struct my_task task, int ms)
{
    add(&loop->timers, task, now() + ms);
}

void my_on_input(struct my_loop *loop, struct my_task task, int fd)
{
    loop->input.fd = fd;
    loop->on_input = task;
}
// END
