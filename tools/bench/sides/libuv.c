/** @file
 * The workloads, on libuv. The process ends with its handles still open.
 */
#include "side.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

static void on_timer(uv_timer_t *timer)
{
    (void)timer;
    progress.done++;
}

static void run_timers(void)
{
    static uv_timer_t *timers;
    uv_loop_t *loop = uv_default_loop();

    timers = allocate(progress.count, sizeof *timers);
    stopwatch_start();
    for (size_t i = 0; i < progress.count; i++) {
        uv_timer_init(loop, &timers[i]);
        REQUIRE(uv_timer_start(&timers[i], on_timer, next_delay(), 0));
    }
    for (size_t i = 0; i < progress.count; i++) {
        REQUIRE(uv_timer_start(&timers[i], on_timer, next_delay(), 0));
    }
    for (size_t i = 0; i < progress.count; i += 2) {
        uv_timer_stop(&timers[i]);
    }
    sleep_past_delays();
    uv_run(loop, UV_RUN_DEFAULT);
    stopwatch_stop();
}

static void on_idle(uv_idle_t *idle)
{
    if (++progress.done == progress.count) {
        uv_idle_stop(idle);
    }
}

static void run_turn(void)
{
    static uv_idle_t idle;
    uv_loop_t *loop = uv_default_loop();

    uv_idle_init(loop, &idle);
    REQUIRE(uv_idle_start(&idle, on_idle));
    stopwatch_start();
    uv_run(loop, UV_RUN_DEFAULT);
    stopwatch_stop();
}

/** One end of a connection. It has one message to send at a time. */
struct end {
    uv_pipe_t stream;           /**< First, so that a stream is also an end. */
    uv_write_t request;         /**< Used again for each message. */
    char message[MESSAGE_SIZE]; /**< What was read, and is written back. */
};

static void lend_buffer(uv_handle_t *stream, size_t suggested, uv_buf_t *buffer)
{
    static char bytes[65536];

    (void)stream;
    (void)suggested;
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void on_written(uv_write_t *request, int status)
{
    (void)request;
    REQUIRE(status);
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    struct end *end = (struct end *)stream;

    if (message_arrived(length)) {
        uv_buf_t reply = uv_buf_init(end->message, MESSAGE_SIZE);

        memcpy(end->message, buffer->base, MESSAGE_SIZE);
        REQUIRE(uv_write(&end->request, stream, &reply, 1, on_written));
    } else if (progress.done == progress.count) {
        uv_stop(stream->loop);
    }
}

static void run_echo(void)
{
    static int sockets[SOCKETS];
    static struct end ends[SOCKETS];
    uv_loop_t *loop = uv_default_loop();

    open_sockets(sockets);
    for (size_t i = 0; i < SOCKETS; i++) {
        uv_pipe_t *stream = &ends[i].stream;

        REQUIRE(uv_pipe_init(loop, stream, 0));
        REQUIRE(uv_pipe_open(stream, sockets[i]));
        REQUIRE(uv_read_start((uv_stream_t *)stream, lend_buffer, on_read));
    }
    uv_run(loop, UV_RUN_NOWAIT); /* Tells the kernel what is watched. */
    send_first_messages(sockets);
    stopwatch_start();
    uv_run(loop, UV_RUN_DEFAULT);
    stopwatch_stop();
}

static void work(uv_work_t *job)
{
    (void)job;
}

static void on_job_done(uv_work_t *job, int status);

static void submit(uv_loop_t *loop, uv_work_t *job)
{
    if (progress.begun < progress.count) {
        progress.begun++;
        REQUIRE(uv_queue_work(loop, job, work, on_job_done));
    }
}

static void on_job_done(uv_work_t *job, int status)
{
    REQUIRE(status);
    progress.done++;
    submit(job->loop, job);
}

static void run_pool(void)
{
    static uv_work_t jobs[JOBS_IN_FLIGHT];
    uv_loop_t *loop = uv_default_loop();

    unsetenv("UV_THREADPOOL_SIZE"); /* Four threads on each side. */
    stopwatch_start();
    for (size_t i = 0; i < JOBS_IN_FLIGHT; i++) {
        submit(loop, &jobs[i]);
    }
    uv_run(loop, UV_RUN_DEFAULT);
    stopwatch_stop();
}

const struct routine routines[] = {
    {"timers", run_timers}, {"turn", run_turn}, {"echo", run_echo},
    {"pool", run_pool},     {NULL, NULL},
};
