#include "workload.h"

#include "wiring.h"

#include <string.h>

enum {
    EACH = 70, /* Enough to make the heap and the rings grow. */
    TRANSFER = 70000,
    MOST_TICKETS = 8 * EACH
};

/* A ticket is true while a callback is owed. */
static struct workload {
    bool tickets[MOST_TICKETS];
    int issued;
    int errors;
    struct timer timers[EACH];
    struct job job;
    struct listener listener;
    struct stream client, server;
    struct stream_request connect, write, shutdown;
    int failed_accepts;
    size_t received;
    bool heard_end;
} work;

static char message[TRANSFER];

static bool *new_ticket(void)
{
    CHECK(work.issued < MOST_TICKETS);
    work.tickets[work.issued] = true;
    return &work.tickets[work.issued++];
}

static void redeem(void *ticket)
{
    CHECK(*(bool *)ticket);
    *(bool *)ticket = false;
}

static bool went_well(int64_t result)
{
    work.errors += result < 0;
    return result >= 0;
}

/** A call that is refused owes no callback. */
static bool accepted(int64_t result, void *ticket)
{
    if (result < 0) {
        redeem(ticket);
    }
    return went_well(result);
}

static void on_task(struct runtime *runtime, void *ticket)
{
    (void)runtime;
    redeem(ticket);
}

static void on_timer(struct loop *loop, struct timer *timer)
{
    (void)loop;
    redeem(timer->context);
}

static void schedule_tasks(struct runtime *runtime, int i)
{
    struct task task = {.run = on_task};
    struct timer *timer = &work.timers[i];

    *timer = (struct timer){.callback = on_timer, .context = new_ticket()};
    accepted(timer_start(&runtime->loop.timers, timer, i % 5), timer->context);
    task.context = new_ticket();
    accepted(set_timeout(runtime, task, i % 5), task.context);
    task.context = new_ticket();
    accepted(set_immediate(runtime, task), task.context);
    task.context = new_ticket();
    accepted(next_tick(runtime, task), task.context);
    task.context = new_ticket();
    accepted(queue_microtask(runtime, task), task.context);
}

static struct outcome on_fulfilled(struct runtime *runtime, struct value value,
                                   void *ticket)
{
    on_task(runtime, ticket);
    return returns(value);
}

static void chain_promise(struct runtime *runtime)
{
    struct handler handler = {.run = on_fulfilled, .context = new_ticket()};
    struct promise *promise =
        promise_then(promise_resolved(&runtime->promises, UNDEFINED), handler);

    accepted(promise == NULL ? -ENOMEM : 0, handler.context);
}

static void on_file(struct runtime *runtime, const struct file_result *result,
                    void *ticket)
{
    on_task(runtime, ticket);
    if (went_well(result->error)) {
        CHECK_EQUAL(strlen(result->bytes), result->size);
        CHECK(strstr(result->bytes, "this very text") != NULL);
    }
}

static void do_job(struct job *job)
{
    redeem(job->context);
}

static void on_job_done(struct loop *loop, struct job *job, int status)
{
    (void)loop;
    CHECK(status == 0 && !*(bool *)job->context);
    redeem((bool *)job->context + 1);
}

static void use_pool(struct runtime *runtime)
{
    struct file_task task = {.run = on_file, .context = new_ticket()};
    bool *for_work = new_ticket();
    bool *for_done = new_ticket();

    accepted(read_file(runtime, __FILE__, task), task.context);
    work.job =
        (struct job){.work = do_job, .done = on_job_done, .context = for_work};
    if (!accepted(pool_submit(&runtime->loop.pool, &work.job), for_work)) {
        redeem(for_done);
    }
}

static void on_bytes(struct loop *loop, struct stream *stream,
                     const char *bytes, ssize_t count)
{
    (void)loop;
    for (ssize_t i = 0; i < count; i++) {
        CHECK(bytes[i] == pattern_at(work.received++));
    }
    if (count <= 0) {
        work.heard_end = went_well(count);
        stream_close(stream);
    }
}

static void on_close(struct loop *loop, struct stream *stream)
{
    (void)loop;
    redeem(stream->context);
}

static struct stream new_stream(void)
{
    return (struct stream){
        .on_read = on_bytes, .on_close = on_close, .context = new_ticket()};
}

static void on_connection(struct loop *loop, struct listener *listener, int fd)
{
    struct stream *server = &work.server;

    if (went_well(fd) || ++work.failed_accepts == 3) {
        listener_close(listener);
    }
    if (fd >= 0) {
        *server = new_stream();
        if (accepted(stream_open(&loop->streams, server, fd),
                     server->context) &&
            !went_well(stream_read_start(server))) {
            stream_close(server);
        }
    }
}

static void on_request(struct loop *loop, struct stream_request *request,
                       int status)
{
    (void)loop;
    redeem(request->context);
    if (!went_well(status)) {
        listener_close(&work.listener);
    }
    if (request == &work.shutdown) {
        stream_close(request->stream);
    }
}

static struct stream_request *renew(struct stream_request *request)
{
    *request = (struct stream_request){.callback = on_request,
                                       .context = new_ticket()};
    return request;
}

static void transfer(struct streams *streams)
{
    struct stream *client = &work.client;

    work.listener.on_connection = on_connection;
    int port = tcp_listen(streams, &work.listener, "127.0.0.1", 0);

    if (!went_well(port)) {
        return;
    }
    *client = new_stream();
    int error =
        tcp_connect(streams, client, renew(&work.connect), "127.0.0.1", port);

    if (accepted(error, client->context)) {
        SUCCEEDS(stream_write(client, renew(&work.write), message, TRANSFER));
        SUCCEEDS(stream_shutdown(client, renew(&work.shutdown)));
    } else {
        redeem(work.connect.context);
        listener_close(&work.listener);
    }
}

static void script(struct runtime *runtime, void *context)
{
    (void)context;
    transfer(&runtime->loop.streams);
    use_pool(runtime);
    chain_promise(runtime);
    for (int i = 0; i < EACH; i++) {
        schedule_tasks(runtime, i);
    }
}

int run_workload(struct runtime *runtime)
{
    work = (struct workload){0};
    if (message[1] == 0) {
        for (size_t i = 0; i < TRANSFER; i++) {
            message[i] = pattern_at(i);
        }
    }
    scope_call(&runtime->scope, "script", (struct task){.run = script});
    if (!went_well(loop_run(&runtime->loop))) {
        SUCCEEDS(loop_run(&runtime->loop));
    }
    CHECK(!loop_is_alive(&runtime->loop));
    for (int i = 0; i < work.issued; i++) {
        CHECK(!work.tickets[i]);
    }
    CHECK(work.errors > 0 || (work.received == TRANSFER && work.heard_end));
    return work.errors;
}
