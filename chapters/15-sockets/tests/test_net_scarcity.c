/* One exchange over loopback, with each of its allocations failing in turn. */
#include "net_promises.h"
#include "scarcity.h"
#include "wiring.h"

static struct net_server *server;
static struct net_socket *client, *accepted;
static bool heard;

static struct outcome exchange_body(struct runtime *runtime,
                                    struct frame *frame, struct outcome awaited)
{
    (void)runtime;
    if (awaited.rejected) {
        CHECK_EQUAL(net_error_number(awaited.value), -ENOMEM);
        return awaited;
    }
    switch (frame->step) {
    case 0:
        return await(frame, 1, promise_value(net_send(client, "hello", 5)));
    case 1:
        return await(frame, 2, promise_value(net_accept(server)));
    case 2:
        accepted = awaited.value.pointer;
        return await(frame, 3, promise_value(net_read(accepted)));
    default:
        heard = awaited.value.number == 5;
        return throws(
            UNDEFINED); /* It ends the process, with all still open. */
    }
}

static const struct async_function exchange = {.body = exchange_body};

/* The server would carry on, and wait for another client. */
static void give_up(struct runtime *runtime, const struct emitter_event *event,
                    void *context)
{
    (void)event;
    (void)context;
    process_exit(runtime, 0);
}

static void script(struct runtime *runtime, void *context)
{
    if (net_listen(runtime, "127.0.0.1", 0, &server) < 0 ||
        net_server_on(server, "error",
                      (struct emitter_listener){give_up, NULL}) < 0 ||
        net_connect(runtime, "127.0.0.1", server->port, &client) < 0 ||
        async_call(&runtime->promises, &exchange, NULL) == NULL) {
        give_up(runtime, NULL, context);
    }
}

static int lowest_free_descriptor(void)
{
    int fd = dup(STDERR_FILENO);

    close(fd);
    return fd;
}

static void attempt(long count)
{
    static struct runtime runtime;
    int lowest = lowest_free_descriptor();

    SUCCEEDS(runtime_init(&runtime, simulated()));
    fail_allocation(count);
    heard = false;
    (void)runtime_run(&runtime, (struct task){.run = script});
    runtime_destroy(&runtime);
    CHECK_EQUAL(lowest_free_descriptor(), lowest);
}

static void no_failure_hangs_or_leaks(void)
{
    CHECK(fail_each_allocation(attempt) > 10);
    CHECK(heard);
}

CASES(CASE(no_failure_hangs_or_leaks));
