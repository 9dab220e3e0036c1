/*
 * Node frees a handle in its close callback. So that must wait for two things:
 * our close phase, and libuv's word that it has let go of the handle.
 */
#include "bridge.h"

#include "queue_names.h"

ANSWER(uv_close);

struct farewell {
    uv_handle_t *theirs;
    uv_callback *call;
    struct closing closing;
    struct list results; /* Of its unfinished requests. */
    bool is_released;    /* libuv has finished with the handle. */
    bool is_overdue;     /* Our close phase came, and it had not. */
};

static void *farewells;

struct list *last_results(const uv_handle_t *handle)
{
    struct farewell *farewell = table_find(&farewells, handle);

    return &farewell->results;
}

static void trace_farewell(const struct farewell *farewell,
                           enum trace_kind kind)
{
    TRACE(&our_loop.core, .kind = kind, .queue = QUEUE_CLOSING,
          .text = uv_handle_type_name(uv_handle_get_type(farewell->theirs)));
}

static void join_close_phase(struct farewell *farewell)
{
    /* The handle is libuv's, so we have only a blank one to mark as closing. */
    must(close_handle(&our_loop.closings, &(struct handle){0},
                      &farewell->closing),
         "close a handle");
    trace_farewell(farewell, TRACE_ADD);
}

static void on_released(uv_handle_t *handle)
{
    struct farewell *farewell = table_find(&farewells, handle);

    farewell->is_released = true;
    if (farewell->is_overdue) {
        join_close_phase(farewell);
    }
}

static void on_close_phase(struct loop *loop, struct closing *closing)
{
    struct farewell *farewell = closing->context;
    uv_handle_t *handle = farewell->theirs;
    uv_callback *call = farewell->call;

    (void)loop;
    if (!farewell->is_released) {
        do_chores_in_silence();
    }
    if (!farewell->is_released) {
        farewell->is_overdue = true;
        return;
    }
    trace_farewell(farewell, TRACE_RUN);
    deliver_results(&farewell->results);
    table_remove(&farewells, farewell);
    if (call != NULL) {
        call(handle);
    }
    guest_refresh(&libuv_guest);
}

static void our_uv_close(uv_handle_t *handle, uv_callback *call)
{
    if (!is_adopted(uv_handle_get_loop(handle))) {
        real_uv_close(handle, call);
        return;
    }
    struct farewell *farewell = table_add(&farewells, handle, sizeof *farewell);

    farewell->call = call;
    farewell->closing =
        (struct closing){.callback = on_close_phase, .context = farewell};
    list_init(&farewell->results);
    drop_twin(handle);
    real_uv_close(handle, on_released);
    join_close_phase(farewell);
}
