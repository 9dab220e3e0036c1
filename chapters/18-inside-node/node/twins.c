/*
 * Node's timers and hooks. Each gets a twin on our loop when it is first
 * started, and it is the twin that runs. libuv's own handle stays stopped.
 */
#include "bridge.h"

#include <stdio.h>

ANSWER(uv_timer_start);
ANSWER(uv_timer_again);
ANSWER(uv_timer_set_repeat);
ANSWER(uv_idle_start);
ANSWER(uv_prepare_start);
ANSWER(uv_check_start);
ANSWER(uv_timer_stop);
ANSWER(uv_idle_stop);
ANSWER(uv_prepare_stop);
ANSWER(uv_check_stop);
ANSWER(uv_is_active);
ANSWER(uv_ref);
ANSWER(uv_unref);

struct twin {
    uv_handle_t *theirs;
    uv_callback *call;
    struct hooks *phase; /* Where `hook` runs, or NULL to use `timer`. */
    struct hook hook;
    struct timer timer;
};

static void *twins;

static struct twin *twin_of(const uv_handle_t *handle)
{
    return is_adopted(uv_handle_get_loop(handle)) ? table_find(&twins, handle)
                                                  : NULL;
}

static struct handle *our_handle(struct twin *twin)
{
    return twin->phase != NULL ? &twin->hook.handle : &twin->timer.handle;
}

/** Any JavaScript at all may run in here, and the twin may be gone after it. */
static void call_node(const struct twin *twin)
{
    twin->call(twin->theirs);
    guest_refresh(&libuv_guest);
}

static void on_hook(struct loop *loop, struct hook *hook)
{
    (void)loop;
    call_node(hook->context);
}

static void on_timer(struct loop *loop, struct timer *timer)
{
    (void)loop;
    call_node(timer->context);
}

static void copy_reference(struct twin *twin)
{
    if (twin != NULL && uv_has_ref(twin->theirs)) {
        handle_ref(&our_loop.core, our_handle(twin));
    } else if (twin != NULL) {
        handle_unref(&our_loop.core, our_handle(twin));
    }
}

static struct twin *make_twin(uv_handle_t *handle, struct hooks *phase)
{
    static unsigned made;
    struct twin *twin = table_add(&twins, handle, sizeof *twin);
    char name[32];

    twin->phase = phase;
    twin->hook = (struct hook){.callback = on_hook, .context = twin};
    twin->timer = (struct timer){.callback = on_timer, .context = twin};
    copy_reference(twin);
    snprintf(name, sizeof name, "%s %u", phase ? "hook" : "timer", ++made);
    trace_name(&our_loop.core, phase ? (void *)&twin->hook : &twin->timer,
               name);
    return twin;
}

/** Returns the twin to start, or NULL if this start is for libuv to judge. */
static struct twin *twin_to_start(uv_handle_t *handle, struct hooks *phase,
                                  uv_callback *call)
{
    if (!is_adopted(uv_handle_get_loop(handle)) || uv_is_closing(handle) ||
        call == NULL) {
        return NULL;
    }
    struct twin *twin = table_find(&twins, handle);

    twin = twin != NULL ? twin : make_twin(handle, phase);
    if (!twin->hook.handle.active) {
        twin->call = call; /* An active hook keeps the callback that it has. */
    }
    return twin;
}

static int our_uv_timer_start(uv_handle_t *timer, uv_callback *call,
                              uint64_t delay, uint64_t repeat)
{
    struct twin *twin = twin_to_start(timer, NULL, call);

    if (twin == NULL) {
        return real_uv_timer_start(timer, call, delay, repeat);
    }
    our_uv_timer_set_repeat(timer, repeat);
    return timer_start(&our_loop.timers, &twin->timer, delay);
}

static void our_uv_timer_set_repeat(uv_handle_t *timer, uint64_t repeat)
{
    struct twin *twin = twin_of(timer);

    real_uv_timer_set_repeat(timer, repeat);
    if (twin != NULL) {
        twin->timer.repeat = repeat;
    }
}

static int our_uv_timer_again(uv_handle_t *timer)
{
    struct twin *twin = twin_of(timer);

    if (twin == NULL) {
        return real_uv_timer_again(timer);
    }
    return twin->timer.repeat == 0 ? 0
                                   : timer_start(&our_loop.timers, &twin->timer,
                                                 twin->timer.repeat);
}

static int start_hook(uv_handle_t *hook, uv_callback *call, struct hooks *phase,
                      __typeof__(uv_idle_start) *real_start)
{
    struct twin *twin = twin_to_start(hook, phase, call);

    return twin ? hook_start(phase, &twin->hook) : real_start(hook, call);
}

static int our_uv_idle_start(uv_handle_t *hook, uv_callback *call)
{
    return start_hook(hook, call, &our_loop.idle, real_uv_idle_start);
}

static int our_uv_prepare_start(uv_handle_t *hook, uv_callback *call)
{
    return start_hook(hook, call, &our_loop.prepare, real_uv_prepare_start);
}

static int our_uv_check_start(uv_handle_t *hook, uv_callback *call)
{
    return start_hook(hook, call, &our_loop.check, real_uv_check_start);
}

static int stop_twin(struct twin *twin)
{
    if (twin->phase != NULL) {
        hook_stop(twin->phase, &twin->hook);
    } else {
        timer_stop(&our_loop.timers, &twin->timer);
    }
    return 0;
}

static int stop(uv_handle_t *handle, __typeof__(uv_idle_stop) *real_stop)
{
    struct twin *twin = twin_of(handle);

    return twin != NULL ? stop_twin(twin) : real_stop(handle);
}

static int our_uv_timer_stop(uv_handle_t *timer)
{
    return stop(timer, real_uv_timer_stop);
}

static int our_uv_idle_stop(uv_handle_t *hook)
{
    return stop(hook, real_uv_idle_stop);
}

static int our_uv_prepare_stop(uv_handle_t *hook)
{
    return stop(hook, real_uv_prepare_stop);
}

static int our_uv_check_stop(uv_handle_t *hook)
{
    return stop(hook, real_uv_check_stop);
}

static int our_uv_is_active(const uv_handle_t *handle)
{
    struct twin *twin = twin_of(handle);

    return twin != NULL ? our_handle(twin)->active : real_uv_is_active(handle);
}

static void our_uv_ref(uv_handle_t *handle)
{
    real_uv_ref(handle);
    copy_reference(twin_of(handle));
}

static void our_uv_unref(uv_handle_t *handle)
{
    real_uv_unref(handle);
    copy_reference(twin_of(handle));
}

void drop_twin(uv_handle_t *handle)
{
    struct twin *twin = twin_of(handle);

    if (twin != NULL) {
        stop_twin(twin);
        table_remove(&twins, twin);
    }
}
