/* setTimeout and its kin. Each hands a task to the chapters' queues. */
#include "node/node.h"

#include <math.h>
#include <stdio.h>

struct timeout_state {
    struct callback callback;
    struct timeout timeout;
};

struct immediate_state {
    struct callback callback;
    int64_t id;
};

void run_callback(struct runtime *runtime, void *context)
{
    const struct callback *callback = context;

    (void)runtime;
    begin_callback(callback->vm, callback->cause);
    if (++callback->cause->beats > MAX_BEATS) {
        exceed(callback->vm, "beats", MAX_BEATS);
    }
    call_as_task(callback->vm, callback->function, callback->self,
                 callback->arguments.items, callback->arguments.count);
}

struct callback make_callback(const struct call *call, enum source source,
                              size_t first_argument)
{
    js_value function = function_argument(call, 0, "callback");
    const char *name =
        source == FROM_TICK ? "process.nextTick" : call->callee->name;

    struct callback callback = {.vm = call->vm,
                                .cause = new_cause(call->vm, source, name),
                                .function = function};

    if (first_argument < call->count) {
        callback.arguments =
            arguments_from(call, first_argument).object->elements;
    }
    return callback;
}

js_value queue_callback(const struct call *call)
{
    struct vm *vm = call->vm;
    bool is_tick = call->callee->variant == FROM_TICK;
    struct callback *callback = arena_new(&vm->arena, sizeof *callback);

    *callback = make_callback(call, (enum source)call->callee->variant,
                              is_tick ? 1 : call->count);

    struct task task = {run_callback, callback, callback->cause->name};

    arena_charge(&vm->arena, sizeof(struct microtask));
    if (vm->runtime == NULL) {
        heed_library(vm, microtasks_add(vm->promise_set->microtasks, task));
    } else {
        heed_library(
            vm, (is_tick ? next_tick : queue_microtask)(vm->runtime, task));
    }
    return js_undefined();
}

/** Makes what a timer function returns, which is its callback's `this`. */
static js_value make_handle(struct callback *callback, enum js_kind kind,
                            enum prototype prototype)
{
    struct js_object *handle = new_object(callback->vm, kind, prototype);

    handle->state = callback;
    handle->gaps = handle->prototype->gaps;
    callback->self = js_object(handle);
    return callback->self;
}

/** The explorer quotes a timeout's name, so that has the line in it. */
static struct task timeout_task(struct timeout_state *state)
{
    struct cause *cause = state->callback.cause;

    snprintf(cause->name, sizeof cause->name, "line %d", cause->at.line);
    return (struct task){run_callback, &state->callback, cause->name};
}

static void note_start(struct timeout_state *state)
{
    state->callback.cause->ms = state->timeout.start;
    state->callback.cause->delay = state->timeout.delay;
    do_chore(state->callback.vm, START_CALLBACK, 1);
}

/** Node warns of every delay that is too long, but of each other fault once. */
static void warn_of_delay(struct vm *vm, double delay)
{
    const char *name = delay > INT32_MAX ? "TimeoutOverflowWarning"
                       : delay < 0       ? "TimeoutNegativeWarning"
                       : isnan(delay)    ? "TimeoutNaNWarning"
                                         : NULL;
    const char *fault = delay > 0 ? "does not fit into a 32-bit signed integer"
                        : delay < 0 ? "is a negative number"
                                    : "is not a number";
    js_value warned = run_of(vm)->modules;

    if (name != NULL &&
        (delay > 0 || !is_truthy(get_stored(vm, warned, name)))) {
        define(vm, warned.object, name, js_boolean(true), 0);
        emit_warning(vm, name,
                     arena_printf(&vm->arena,
                                  "%s %s.\nTimeout duration was set to 1.",
                                  to_text(vm, js_number(delay)), fault));
    }
}

double delay_argument(const struct call *call, struct cause *cause)
{
    js_value delay = argument(call, 1);

    if (delay.type == JS_UNDEFINED) {
        return 0;
    }
    cause->detail = describe(call->vm, delay);
    return to_number(call->vm, delay);
}

static js_value set_timer(const struct call *call)
{
    struct vm *vm = call->vm;
    enum source source = (enum source)call->callee->variant;
    struct timeout_state *state = arena_new(&vm->arena, sizeof *state);

    state->callback = make_callback(call, source, 2);

    double delay = delay_argument(call, state->callback.cause);

    warn_of_delay(vm, delay);
    heed_library(vm, (source == FROM_INTERVAL ? interval_start : timeout_start)(
                         &vm->runtime->timeouts, &state->timeout,
                         timeout_task(state), delay));
    note_start(state);
    return make_handle(&state->callback, KIND_TIMEOUT, TIMEOUT_PROTOTYPE);
}

/** `clearTimeout`, or a timeout's own `close` if the variant is set. */
static js_value clear_timer(const struct call *call)
{
    js_value handle = call->callee->variant ? call->self : argument(call, 0);

    if (is_kind(handle, KIND_TIMEOUT)) {
        struct timeout_state *state = handle.object->state;

        timeout_clear(&call->vm->runtime->timeouts, &state->timeout);
        record_clearing(call->vm, state->callback.cause, QUEUE_TIMEOUTS);
    }
    return call->callee->variant ? handle : js_undefined();
}

static struct timeout_state *self_timeout(const struct call *call)
{
    return receiver(call, KIND_TIMEOUT)->state;
}

static js_value timeout_ref(const struct call *call)
{
    run_of(call->vm)->has_used_ref = true;
    self_timeout(call)->callback.cause->is_unreferenced =
        !call->callee->variant;
    timeout_set_ref(&call->vm->runtime->timeouts, &self_timeout(call)->timeout,
                    call->callee->variant);
    return call->self;
}

static js_value timeout_is_referenced(const struct call *call)
{
    return js_boolean(timeout_has_ref(&self_timeout(call)->timeout));
}

static js_value timeout_begin_again(const struct call *call)
{
    struct timeout_state *state = self_timeout(call);
    struct cause *old = state->callback.cause;

    if (state->timeout.task.run == NULL) {
        return call->self; /* Nothing revives one that was cleared. */
    }
    record_clearing(call->vm, old, QUEUE_TIMEOUTS);
    old->fate = RAN; /* It lives on in the new cause, and so was not lost. */
    state->callback.cause = new_cause(call->vm, old->source, "refresh");
    state->callback.cause->beats = old->beats;
    state->callback.cause->detail = old->detail;
    state->callback.cause->is_unreferenced = old->is_unreferenced;
    state->timeout.task = timeout_task(state);
    heed_library(call->vm, timeout_refresh(&call->vm->runtime->timeouts,
                                           &state->timeout));
    note_start(state);
    return call->self;
}

static js_value set_immediate_callback(const struct call *call)
{
    struct vm *vm = call->vm;
    struct immediate_state *state = arena_new(&vm->arena, sizeof *state);

    state->callback = make_callback(call, FROM_IMMEDIATE, 1);
    state->id =
        set_immediate(vm->runtime, (struct task){run_callback, &state->callback,
                                                 state->callback.cause->name});
    heed_library(vm, state->id);
    charge_immediate(vm);
    return make_handle(&state->callback, KIND_IMMEDIATE, IMMEDIATE_PROTOTYPE);
}

static js_value clear_immediate(const struct call *call)
{
    js_value handle = argument(call, 0);

    if (is_kind(handle, KIND_IMMEDIATE)) {
        struct immediate_state *state = handle.object->state;

        immediate_clear(&call->vm->runtime->immediates, state->id);
        record_clearing(call->vm, state->callback.cause, QUEUE_IMMEDIATES);
    } else if (is_kind(handle, KIND_TIMEOUT)) {
        refuse(call->vm, "clearImmediate on a timeout, which corrupts Node's "
                         "counts,");
    }
    return js_undefined();
}

static struct immediate_state *self_immediate(const struct call *call)
{
    return receiver(call, KIND_IMMEDIATE)->state;
}

static js_value immediate_ref(const struct call *call)
{
    struct immediate_state *state = self_immediate(call);

    state->callback.cause->is_unreferenced = !call->callee->variant;
    immediate_set_ref(&call->vm->runtime->immediates, state->id,
                      call->callee->variant);
    return call->self;
}

static js_value immediate_is_referenced(const struct call *call)
{
    return js_boolean(immediate_has_ref(&call->vm->runtime->immediates,
                                        self_immediate(call)->id));
}

static const struct method timer_functions[] = {
    {"setTimeout", set_timer, FROM_TIMEOUT},
    {"setImmediate", set_immediate_callback, 0},
    {"setInterval", set_timer, FROM_INTERVAL},
    {"clearTimeout", clear_timer, 0},
    {"clearInterval", clear_timer, 0},
    {"clearImmediate", clear_immediate, 0},
    {0}};

js_value make_timers_promises(struct vm *vm)
{
    return load_own(vm, "timer_promises", timer_functions);
}

js_value make_timers(struct vm *vm)
{
    js_value module = equip(vm, new_plain(vm), "timers", NULL);

    for (const struct method *method = timer_functions; method->key; method++) {
        define(vm, module.object, method->key,
               get_stored(vm, js_object(vm->global), method->key), 0);
    }
    define(vm, module.object, "promises", require_module(vm, "timers/promises"),
           0);
    return module;
}

js_value promised_timer(const struct call *call)
{
    struct vm *vm = call->vm;
    const struct js_function *original = as_function(argument(call, 0));

    if (original->native != set_immediate_callback &&
        (original->native != set_timer || original->variant != FROM_TIMEOUT)) {
        return js_undefined();
    }
    return get(vm, require_module(vm, "timers/promises"), original->name);
}

void forbid_signal(struct vm *vm, js_value options)
{
    if (get_stored(vm, options, "signal").type != JS_UNDEFINED) {
        refuse(vm, "a signal, other than for timers/promises,");
    }
}

void install_timers(struct vm *vm)
{
    static const struct method microtasks[] = {
        {"queueMicrotask", queue_callback, FROM_MICROTASK}, {0}};
    static const struct method timeouts[] = {
        {"ref", timeout_ref, true},
        {"unref", timeout_ref, false},
        {"hasRef", timeout_is_referenced, 0},
        {"refresh", timeout_begin_again, 0},
        {"close", clear_timer, true},
        {0}};
    static const struct method immediates[] = {
        {"ref", immediate_ref, true},
        {"unref", immediate_ref, false},
        {"hasRef", immediate_is_referenced, 0},
        {0}};
    static const struct method for_targets[] = {
        {"setTimeout", set_timer, FROM_TIMEOUT},
        {"nextTick", queue_callback, FROM_TICK},
        {0}};

    install_targets(vm, for_targets);
    add_methods(vm, vm->global, timer_functions);
    add_methods(vm, vm->global, microtasks);
    make_class(vm, (struct builtin_class){"Timeout", refuse_call,
                                          TIMEOUT_PROTOTYPE, timeouts, NULL});
    make_class(vm,
               (struct builtin_class){"Immediate", refuse_call,
                                      IMMEDIATE_PROTOTYPE, immediates, NULL});
}
