/* async_hooks. The classes are in async_hooks.js; their state is chapter 19's.
 */
#include "node/node.h"

#include "context.h"

/** Returns an object that the puzzle never sees, to carry a pointer. */
static js_value handle_for(struct vm *vm, void *state)
{
    struct js_object *handle = new_plain(vm);

    handle->state = state;
    return js_object(handle);
}

/** Returns the pointer in a call's first argument, which is such an object. */
static void *state_of(const struct call *call)
{
    return call->arguments[0].object->state;
}

/** Not to_library(), which would take an error for one that is thrown here. */
static struct value stored(struct vm *vm, js_value value)
{
    js_value *box = arena_new(&vm->arena, sizeof *box);
    const struct snapshot *current = vm->scope->snapshot;
    size_t entries = current != NULL ? current->count + 1 : 1;

    /* Each value makes a snapshot, as a copy of the current one. */
    arena_charge(&vm->arena,
                 sizeof *current + entries * sizeof current->entries[0]);
    *box = value;
    return pointer_value(box);
}

/** `newStorage(defaultValue)` */
static js_value new_storage(const struct call *call)
{
    struct vm *vm = call->vm;
    struct storage *storage = arena_new(&vm->arena, sizeof *storage);

    run_of(vm)->has_storage = true;
    storage_init(storage, vm->promise_set);
    storage->fallback = stored(vm, argument(call, 0));
    return handle_for(vm, storage);
}

/** `get(storage)` */
static js_value get_store(const struct call *call)
{
    struct vm *vm = call->vm;
    const struct process_event *event = vm->runtime->process.event;
    struct value value = storage_get(state_of(call));

    /* Chapter 12 passes on only the reason, and not the promise. */
    if (event != NULL && event->from_promise) {
        refuse(vm, "AsyncLocalStorage while a rejection is heard as "
                   "uncaughtException");
    }
    spend(vm, vm->scope->snapshot != NULL ? vm->scope->snapshot->count : 0);
    return value.kind == VALUE_POINTER ? *(js_value *)value.pointer
                                       : js_undefined();
}

/** `enter(storage, value)` */
static js_value enter(const struct call *call)
{
    heed_library(call->vm, storage_enter(state_of(call),
                                         stored(call->vm, argument(call, 1))));
    return js_undefined();
}

/** `disable(storage)` */
static js_value disable(const struct call *call)
{
    storage_disable(state_of(call));
    return js_undefined();
}

/** `take()`. What it keeps is freed with the runtime. */
static js_value take(const struct call *call)
{
    return handle_for(call->vm, snapshot_take(call->vm->scope));
}

/* A call that the library makes for us. A throw must not cross the library. */
struct errand {
    struct vm *vm;
    js_value function;
    struct result result;
};

static void run_errand(struct runtime *runtime, void *context)
{
    struct errand *errand = context;

    (void)runtime;
    errand->result =
        try_invoke(errand->vm, errand->function, js_undefined(), NULL, 0);
}

/** `run(storage, function, value)`, or `runIn(snapshot, function)`. */
static js_value run(const struct call *call)
{
    struct vm *vm = call->vm;
    struct errand errand = {.vm = vm, .function = argument(call, 1)};
    struct task task = {.run = run_errand, .context = &errand};

    if (call->callee->variant) {
        snapshot_run(vm->scope, state_of(call), task);
    } else {
        heed_library(vm, storage_run(state_of(call),
                                     stored(vm, argument(call, 2)), task));
    }
    heed_stop(vm);
    if (errand.result.ending == THREW) {
        throw_value(vm, errand.result.value);
    }
    return errand.result.value;
}

js_value make_async_hooks(struct vm *vm)
{
    static const struct method natives[] = {{"newStorage", new_storage, 0},
                                            {"get", get_store, 0},
                                            {"enter", enter, 0},
                                            {"disable", disable, 0},
                                            {"take", take, 0},
                                            {"run", run, false},
                                            {"runIn", run, true},
                                            {"needArgument", call_utility, 0},
                                            {0}};

    return load_own(vm, "async_hooks", natives);
}
