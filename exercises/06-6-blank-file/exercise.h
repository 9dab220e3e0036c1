/** @file
 * A whole event loop, as a program sees it.
 */
#ifndef LOOPBOOK_EXERCISE_H
#define LOOPBOOK_EXERCISE_H

/** Yours to define. */
struct my_loop;

/** A call to be made later: `run(context)`. */
struct my_task {
    void (*run)(void *context); /**< What to call. */
    void *context;              /**< The loop only passes it on. */
};

/** Returns a new loop, with nothing to do. */
struct my_loop *my_loop_new(void);

/** Ends the script, and runs the loop until nothing is waiting. */
void my_loop_run(struct my_loop *loop);

/** Frees a loop that has been run. */
void my_loop_free(struct my_loop *loop);

/** `process.nextTick(task)` */
void my_next_tick(struct my_loop *loop, struct my_task task);

/** `queueMicrotask(task)` */
void my_queue_microtask(struct my_loop *loop, struct my_task task);

/** `setImmediate(task)` */
void my_set_immediate(struct my_loop *loop, struct my_task task);

/** `setTimeout(task, ms)` */
void my_set_timeout(struct my_loop *loop, struct my_task task, int ms);

/**
 * `process.stdin.once('data', task)`: calls the task once, when `fd` is
 * readable. A program does this once at most. The loop neither reads nor
 * closes.
 */
void my_on_input(struct my_loop *loop, struct my_task task, int fd);

#endif
