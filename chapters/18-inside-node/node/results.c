/*
 * libuv's turn comes whole, so it may report on a write, a shutdown or a
 * connect before that is due. We take each result, and pass it on in its time.
 */
#include "bridge.h"

ANSWER(uv_write2);
ANSWER(uv_shutdown);
ANSWER(uv_tcp_connect);
ANSWER(uv_pipe_connect2);

struct result {
    uv_handle_t *request;
    uv_handle_t *stream;
    uv_report *call;
    int status;
    struct link link;
};

static void *results;
static struct list early = {{&early.head, &early.head}};
static bool is_too_early;

static void deliver(struct result *result)
{
    struct result copy = *result; /* The callback may reuse the request. */

    table_remove(&results, result);
    copy.call(copy.request, copy.status);
}

void deliver_results(struct list *list)
{
    for (struct link *link; (link = list_shift(list)) != NULL;) {
        deliver(CONTAINER_OF(link, struct result, link));
    }
}

static void pass_on(struct result *result)
{
    if (uv_is_closing(result->stream)) {
        list_append(last_results(result->stream), &result->link);
    } else if (is_too_early) {
        list_append(&early, &result->link);
    } else {
        deliver(result);
    }
}

static void on_next_turn(struct loop *loop, struct hook *hook)
{
    hook_stop(&loop->idle, hook);
    for (struct link *link; (link = list_shift(&early)) != NULL;) {
        pass_on(CONTAINER_OF(link, struct result, link));
    }
    guest_refresh(&libuv_guest);
}

void do_chores_in_silence(void)
{
    static struct hook next_turn = {.callback = on_next_turn};

    is_too_early = true;
    guest_do_chores(&libuv_guest);
    is_too_early = false;
    if (!list_is_empty(&early)) {
        trace_name(&our_loop.core, &next_turn, "results");
        must(hook_start(&our_loop.idle, &next_turn), "keep a result");
    }
}

static void on_result(uv_handle_t *request, int status)
{
    struct result *result = table_find(&results, request);

    result->status = status;
    pass_on(result);
}

/** Returns the callback to give libuv in place of `call`. */
static uv_report *stand_in(const uv_handle_t *stream, uv_report *call)
{
    return call && is_adopted(uv_handle_get_loop(stream)) ? on_result : call;
}

/** Returns `error`. If that is 0, libuv will report on the request later. */
static int await_result(int error, uv_handle_t *request, uv_handle_t *stream,
                        uv_report *call)
{
    if (error == 0 && stand_in(stream, call) != call) {
        struct result *result = table_add(&results, request, sizeof *result);

        result->stream = stream;
        result->call = call;
    }
    return error;
}

static int our_uv_write2(uv_handle_t *request, uv_handle_t *stream,
                         const void *buffers, unsigned count,
                         uv_handle_t *to_send, uv_report *call)
{
    int error = real_uv_write2(request, stream, buffers, count, to_send,
                               stand_in(stream, call));

    return await_result(error, request, stream, call);
}

static int our_uv_shutdown(uv_handle_t *request, uv_handle_t *stream,
                           uv_report *call)
{
    int error = real_uv_shutdown(request, stream, stand_in(stream, call));

    return await_result(error, request, stream, call);
}

static int our_uv_tcp_connect(uv_handle_t *request, uv_handle_t *stream,
                              const void *address, uv_report *call)
{
    int error =
        real_uv_tcp_connect(request, stream, address, stand_in(stream, call));

    return await_result(error, request, stream, call);
}

static int our_uv_pipe_connect2(uv_handle_t *request, uv_handle_t *stream,
                                const char *name, size_t size, unsigned flags,
                                uv_report *call)
{
    int error = real_uv_pipe_connect2(request, stream, name, size, flags,
                                      stand_in(stream, call));

    return await_result(error, request, stream, call);
}
