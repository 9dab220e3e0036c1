/* setTimeout and its kin. Each hands a task to the chapters' queues. */
#include "node/node.h"

/* A callback and all that it needs. A timer's object points to this. */
struct callback {
    struct vm *vm;
    struct cause *cause;
    js_value function;
    js_value self;
    struct values arguments;
};

struct timeout_state {
    struct callback callback;
    struct timeout timeout;
};

struct immediate_state {
    struct callback callback;
    int64_t id;
};

static void run_callback(struct runtime *runtime, void *context)
{
    const struct callback *callback = context;

    (void)runtime;
    begin_callback(callback->vm, callback->cause);
    call_as_task(callback->vm, callback->function, callback->self,
                 callback->arguments.items, callback->arguments.count);
}

static void run_timeout(struct runtime *runtime, void *context)
{
    struct timeout_state *state = context;
    struct vm *vm = state->callback.vm;

    state->callback.cause->beats++;
    if (state->callback.cause->beats > MAX_BEATS) {
        begin_callback(vm, state->callback.cause);
        exceed(vm, "beats", MAX_BEATS);
    }
    run_callback(runtime, &state->callback);
}

static struct callback make_callback(const struct call *call,
                                     enum source source, size_t first_argument)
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
    struct task task = {run_callback, callback, NULL};

    *callback = make_callback(call, (enum source)call->callee->variant,
                              is_tick ? 1 : call->count);
    arena_charge(&vm->arena, sizeof(struct microtask));
    heed_library(vm, is_tick ? next_tick(vm->runtime, task)
                             : queue_microtask(vm->runtime, task));
    return js_undefined();
}

/** Makes the object that a timer function returns, and its callback's `this`.
 */
static js_value make_handle(struct callback *callback, enum js_kind kind,
                            enum prototype prototype)
{
    struct js_object *handle = new_object(callback->vm, kind, prototype);

    handle->state = callback;
    handle->gaps = handle->prototype->gaps;
    callback->self = js_object(handle);
    return callback->self;
}

static void note_start(struct timeout_state *state)
{
    state->callback.cause->is_waiting = state->timeout.task.run != NULL;
    state->callback.cause->ms = state->timeout.start;
    state->callback.cause->delay = state->timeout.delay;
}

static js_value set_timer(const struct call *call)
{
    struct vm *vm = call->vm;
    enum source source = (enum source)call->callee->variant;
    struct timeout_state *state = arena_new(&vm->arena, sizeof *state);

    state->callback = make_callback(call, source, 2);

    double delay = to_number(vm, argument(call, 1));
    struct task task = {run_timeout, state,
                        arena_printf(&vm->arena, "line %d", vm->at.line)};

    heed_library(vm, (source == FROM_INTERVAL ? interval_start : timeout_start)(
                         &vm->runtime->timeouts, &state->timeout, task, delay));
    note_start(state);
    return make_handle(&state->callback, KIND_TIMEOUT, TIMEOUT_PROTOTYPE);
}

static void clear(struct vm *vm, js_value handle)
{
    if (is_kind(handle, KIND_TIMEOUT)) {
        struct timeout_state *state = handle.object->state;

        timeout_clear(&vm->runtime->timeouts, &state->timeout);
        state->callback.cause->is_waiting = false;
    }
}

static js_value clear_timer(const struct call *call)
{
    clear(call->vm, argument(call, 0));
    return js_undefined();
}

static struct timeout_state *self_timeout(const struct call *call)
{
    return receiver(call, KIND_TIMEOUT)->state;
}

static js_value timeout_close(const struct call *call)
{
    clear(call->vm, call->self);
    return call->self;
}

static js_value timeout_ref(const struct call *call)
{
    run_of(call->vm)->has_used_ref = true;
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

    heed_library(call->vm, timeout_refresh(&call->vm->runtime->timeouts,
                                           &state->timeout));
    old->is_waiting = false;
    state->callback.cause = new_cause(call->vm, old->source, "refresh");
    state->callback.cause->beats = old->beats;
    note_start(state);
    return call->self;
}

static js_value set_immediate_callback(const struct call *call)
{
    struct vm *vm = call->vm;
    struct immediate_state *state = arena_new(&vm->arena, sizeof *state);

    state->callback = make_callback(call, FROM_IMMEDIATE, 1);
    state->id = set_immediate(
        vm->runtime, (struct task){run_callback, &state->callback, NULL});
    heed_library(vm, state->id);
    return make_handle(&state->callback, KIND_IMMEDIATE, IMMEDIATE_PROTOTYPE);
}

static js_value clear_immediate(const struct call *call)
{
    js_value handle = argument(call, 0);

    if (is_kind(handle, KIND_IMMEDIATE)) {
        struct immediate_state *state = handle.object->state;

        immediate_clear(&call->vm->runtime->immediates, state->id);
        state->callback.cause->is_waiting = false;
    } else if (is_kind(handle, KIND_TIMEOUT)) {
        refuse(call->vm, "clearImmediate on a timeout, which corrupts Node's "
                         "counts,");
    }
    return js_undefined();
}

static int64_t self_immediate(const struct call *call)
{
    return ((struct immediate_state *)receiver(call, KIND_IMMEDIATE)->state)
        ->id;
}

static js_value immediate_ref(const struct call *call)
{
    immediate_set_ref(&call->vm->runtime->immediates, self_immediate(call),
                      call->callee->variant);
    return call->self;
}

static js_value immediate_is_referenced(const struct call *call)
{
    return js_boolean(immediate_has_ref(&call->vm->runtime->immediates,
                                        self_immediate(call)));
}

static bool wants_reference(struct vm *vm, js_value options)
{
    js_value ref = get_stored(vm, options, "ref");

    return ref.type == JS_UNDEFINED || is_truthy(ref);
}

/** `setTimeout(delay, value, options)` and `setImmediate(value, options)`. */
static js_value promise_timer(const struct call *call)
{
    struct vm *vm = call->vm;
    size_t has_delay = call->callee->variant == FROM_TIMEOUT;
    js_value resolvers[2];
    js_value promise = new_deferred(vm, resolvers);
    js_value arguments[] = {resolvers[0], argument(call, 0), argument(call, 1)};
    struct call inner = *call;

    if (has_delay && arguments[1].type != JS_NUMBER &&
        arguments[1].type != JS_UNDEFINED) {
        refuse(vm, "a promised timeout whose delay is not a number");
    }
    inner.arguments = arguments;
    inner.count = 2 + has_delay;

    js_value handle =
        has_delay ? set_timer(&inner) : set_immediate_callback(&inner);

    if (!wants_reference(vm, argument(call, 1 + has_delay))) {
        invoke(vm, get(vm, handle, "unref"), handle, NULL, 0);
    }
    return promise;
}

/* An async generator is far easier to write in JavaScript than in C. */
static const char beats_source[] =
    "return (start, stop) => async function* setInterval(delay, value, "
    "options) {"
    "  let owed = 0, wake;"
    "  const interval = start(() => { owed++; wake?.(); }, delay);"
    "  if (options?.ref === false) interval.unref();"
    "  try {"
    "    for (;; owed--) {"
    "      if (owed === 0) await new Promise((resolve) => { wake = resolve; });"
    "      yield value;"
    "    }"
    "  } finally { stop(interval); }"
    "}";

static js_value promise_beats(const struct call *call)
{
    struct vm *vm = call->vm;
    js_value timers[] = {
        new_native(vm, "setInterval", set_timer, FROM_INTERVAL, js_undefined()),
        new_native(vm, "clearInterval", clear_timer, 0, js_undefined())};
    js_value maker = run_own(vm, beats_source);

    return invoke(vm, invoke(vm, maker, js_undefined(), timers, 2),
                  js_undefined(), call->arguments, call->count);
}

static const struct method promise_functions[] = {
    {"setTimeout", promise_timer, FROM_TIMEOUT},
    {"setImmediate", promise_timer, FROM_IMMEDIATE},
    {"setInterval", promise_beats, 0},
    {0}};

static const struct method functions[] = {
    {"setTimeout", set_timer, FROM_TIMEOUT},
    {"setImmediate", set_immediate_callback, 0},
    {"setInterval", set_timer, FROM_INTERVAL},
    {"clearTimeout", clear_timer, 0},
    {"clearInterval", clear_timer, 0},
    {"clearImmediate", clear_immediate, 0},
    {0}};

js_value make_timers_promises(struct vm *vm)
{
    js_value module =
        equip(vm, new_plain(vm), "timers/promises", promise_functions);
    js_value maker = run_own(vm, "return ({ setTimeout, setImmediate }) => ({"
                                 "  wait: (delay) => setTimeout(delay),"
                                 "  yield: () => setImmediate() })");
    js_value scheduler = invoke(vm, maker, js_undefined(), &module, 1);

    define(vm, module.object, "scheduler",
           equip(vm, scheduler.object, "scheduler", NULL), 0);
    return module;
}

js_value make_timers(struct vm *vm)
{
    js_value module = equip(vm, new_plain(vm), "timers", NULL);

    for (const struct method *method = functions; method->key; method++) {
        define(vm, module.object, method->key,
               get_stored(vm, js_object(vm->global), method->key), 0);
    }
    define(vm, module.object, "promises", require_module(vm, "timers/promises"),
           0);
    return module;
}

js_value promised_timer(struct vm *vm, js_value function)
{
    const struct js_function *original = as_function(function);

    if (original->native != set_immediate_callback &&
        (original->native != set_timer || original->variant != FROM_TIMEOUT)) {
        return js_undefined();
    }
    return get(vm, require_module(vm, "timers/promises"), original->name);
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
        {"close", timeout_close, 0},
        {0}};
    static const struct method immediates[] = {
        {"ref", immediate_ref, true},
        {"unref", immediate_ref, false},
        {"hasRef", immediate_is_referenced, 0},
        {0}};

    add_methods(vm, vm->global, functions);
    add_methods(vm, vm->global, microtasks);
    make_class(vm, (struct builtin_class){"Timeout", refuse_call,
                                          TIMEOUT_PROTOTYPE, timeouts, NULL});
    make_class(vm,
               (struct builtin_class){"Immediate", refuse_call,
                                      IMMEDIATE_PROTOTYPE, immediates, NULL});
}
