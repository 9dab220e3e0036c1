#include "machine/promises.h"

/* Rarely, the library hands us a combinator's list and we need its maker. */
struct promise_record {
    struct promise_record *older;
    struct js_object *object;
    bool lists_outcomes; /* It came from allSettled. */
    js_value list;       /* What its list became, so that it does so once. */
};

/* A value on its way through the library. */
struct box {
    js_value value;
    int line; /* Where it came from, in case it ends up uncaught. */
};

struct value to_library(struct vm *vm, js_value value)
{
    bool is_error = is_kind(value, KIND_ERROR);

    /* An error keeps its first box, and so its line, when thrown again. */
    if (is_error && value.object->state != NULL) {
        return pointer_value(value.object->state);
    }
    struct box *box = arena_new(&vm->arena, sizeof *box);

    *box = (struct box){value, vm->at.line};
    if (is_error) {
        value.object->state = box;
    }
    return pointer_value(box);
}

int line_of_value(struct value value)
{
    return value.kind == VALUE_POINTER ? ((struct box *)value.pointer)->line
                                       : 0;
}

static js_value describe_outcome(struct vm *vm, bool rejected, js_value value)
{
    struct js_object *entry = new_plain(vm);

    define(vm, entry, "status", js_string(rejected ? "rejected" : "fulfilled"),
           0);
    define(vm, entry, rejected ? "reason" : "value", value, 0);
    return js_object(entry);
}

static js_value convert_list(struct vm *vm, struct value value,
                             bool lists_outcomes)
{
    js_value array = new_array(vm, NULL, 0);

    if (++vm->depth > MAX_C_DEPTH) { /* Nobody may catch a RangeError here. */
        exceed(vm, "nested calls", MAX_C_DEPTH);
    }
    for (size_t i = 0; i < value.list->count && !vm->is_stopped; i++) {
        struct outcome outcome = value.list->items[i];
        js_value item = from_library(vm, outcome.value);

        array_append(vm, array,
                     lists_outcomes
                         ? describe_outcome(vm, outcome.rejected, item)
                         : item);
    }
    vm->depth--;
    if (value.kind == VALUE_LIST) {
        return array;
    }
    js_value error =
        new_error(vm, AGGREGATE_ERROR_PROTOTYPE, "All promises were rejected");

    define(vm, error.object, "errors", array, HIDDEN);
    define(vm, error.object, STACKLESS_KEY, js_boolean(true), HIDDEN);
    return error;
}

/** A list does not say who made it, so we look for a result that holds it. */
static js_value from_list(struct vm *vm, struct value value)
{
    struct promise_record *maker = NULL;

    for (struct promise_record *record = vm->combinations; record != NULL;
         record = record->older) {
        const struct promise *promise = record->object->state;
        struct value held = promise->outcome.value;

        spend(vm, 1);
        if (held.kind == value.kind && held.list == value.list &&
            (maker == NULL || record->lists_outcomes)) {
            maker = record;
        }
    }
    if (maker == NULL) {
        return convert_list(vm, value, false);
    }
    if (maker->list.type == JS_UNDEFINED) {
        maker->list = convert_list(vm, value, maker->lists_outcomes);
    }
    return maker->list;
}

js_value from_library(struct vm *vm, struct value value)
{
    switch (value.kind) {
    case VALUE_POINTER:
        return ((struct box *)value.pointer)->value;
    case VALUE_LIST:
    case VALUE_ERROR_LIST:
        return from_list(vm, value);
    case VALUE_ERROR: /* The only error that the library makes by itself. */
        return new_error(vm, TYPE_ERROR_PROTOTYPE,
                         "Chaining cycle detected for promise #<Promise>");
    default:
        return js_undefined();
    }
}

/* An object with a `then`, as the library sees it. */
struct foreign_thenable {
    struct thenable thenable;
    struct vm *vm;
    struct cause *cause;
    js_value self;
    js_value then;
};

static void call_thenable(struct runtime *runtime, struct thenable *thenable,
                          struct resolver resolver)
{
    struct foreign_thenable *foreign = thenable->context;

    (void)runtime;
    begin_callback(foreign->vm, foreign->cause);
    run_executor(foreign->vm, foreign->then, foreign->self, resolver);
}

static struct value to_thenable(struct vm *vm, js_value self, js_value then)
{
    struct foreign_thenable *foreign = arena_new(&vm->arena, sizeof *foreign);

    *foreign = (struct foreign_thenable){{call_thenable, foreign},
                                         vm,
                                         new_cause(vm, FROM_THENABLE, "then"),
                                         self,
                                         then};
    return thenable_value(&foreign->thenable);
}

struct outcome to_outcome(struct vm *vm, struct result result)
{
    js_value value = result.value;

    if (result.ending == THREW) {
        return throws(to_library(vm, value));
    }
    if (is_plain_promise(vm, value)) {
        return returns(promise_value(value.object->state));
    }
    if (value.type == JS_OBJECT) {
        struct result then = try_get(vm, value, "then");

        if (then.ending == THREW) {
            return to_outcome(vm, then);
        }
        if (is_function(then.value)) {
            return returns(to_thenable(vm, value, then.value));
        }
    }
    return returns(value.type == JS_UNDEFINED ? UNDEFINED
                                              : to_library(vm, value));
}

js_value wrap_promise(struct vm *vm, struct promise *promise)
{
    struct js_object *object = new_object(vm, KIND_PROMISE, PROMISE_PROTOTYPE);

    object->state = promise_keep(or_exit(promise));
    arena_charge(&vm->arena, sizeof *promise);
    APPEND(&vm->arena, &vm->promises, js_object(object));
    return js_object(object);
}

js_value wrap_combination(struct vm *vm, struct promise *promise,
                          bool lists_outcomes)
{
    js_value object = wrap_promise(vm, promise);
    struct promise_record *newest = arena_new(&vm->arena, sizeof *newest);

    *newest = (struct promise_record){.older = vm->combinations,
                                      .object = object.object,
                                      .lists_outcomes = lists_outcomes};
    vm->combinations = newest;
    return object;
}

/** Rejections are reported in order, so each search begins at the last. */
js_value object_of_promise(struct vm *vm, struct promise *promise)
{
    for (size_t i = 0; i < vm->promises.count; i++) {
        size_t place = (vm->last_found + i) % vm->promises.count;

        spend(vm, 1);
        if (vm->promises.items[place].object->state == promise) {
            vm->last_found = place;
            return vm->promises.items[place];
        }
    }
    return wrap_promise(vm, promise);
}

js_value new_promise(struct vm *vm)
{
    return wrap_promise(vm, promise_new(vm->promise_set));
}

void settle(struct vm *vm, js_value promise, struct result result)
{
    resolver_use((struct resolver){promise.object->state, 0},
                 to_outcome(vm, result));
}

struct promise *promise_for(struct vm *vm, js_value value)
{
    if (is_plain_promise(vm, value)) {
        return value.object->state;
    }
    struct outcome outcome = to_outcome(vm, (struct result){RETURNED, value});
    struct promise *promise = or_exit(promise_new(vm->promise_set));

    arena_charge(&vm->arena, sizeof *promise);
    resolver_use((struct resolver){promise, 0}, outcome);
    return promise;
}

js_value promise_of_result(struct vm *vm, struct result result)
{
    if (result.ending != THREW && is_plain_promise(vm, result.value)) {
        return result.value;
    }
    js_value promise = new_promise(vm);

    settle(vm, promise, result);
    return promise;
}

static js_value use_resolver(const struct call *call)
{
    const struct resolver *resolver = call->callee->object.state;
    struct result result = {(enum ending)call->callee->variant,
                            argument(call, 0)};

    /* A spent resolver must not so much as look for a `then`. */
    if (resolver->ticket == resolver->promise->resolutions) {
        resolver_use(*resolver, to_outcome(call->vm, result));
    }
    return js_undefined();
}

/** Makes a `resolve` and a `reject` function, in that order. */
static void make_resolvers(struct vm *vm, struct resolver resolver,
                           js_value functions[2])
{
    struct resolver *shared = arena_new(&vm->arena, sizeof *shared);

    *shared =
        (struct resolver){promise_keep(resolver.promise), resolver.ticket};
    functions[0] = new_native(vm, "", use_resolver, RETURNED, js_undefined());
    functions[1] = new_native(vm, "", use_resolver, THREW, js_undefined());
    functions[0].object->state = functions[1].object->state = shared;
}

void run_executor(struct vm *vm, js_value executor, js_value self,
                  struct resolver resolver)
{
    js_value functions[2];
    enum surroundings outer = vm->within;

    make_resolvers(vm, resolver, functions);
    vm->within = vm->running != NULL ? IN_EXECUTOR : outer;

    struct result result = try_invoke(vm, executor, self, functions, 2);

    vm->within = outer;
    if (result.ending == THREW) {
        resolver_use(resolver, to_outcome(vm, result));
    }
}

/* What one call of `then` or `finally` was given. */
struct handlers {
    struct vm *vm;
    struct cause *cause;
    js_value on_value;
    js_value on_reason;
    size_t count; /* How many arguments they get. */
};

static struct outcome handle(const struct handlers *handlers, js_value handler,
                             struct value input)
{
    struct vm *vm = handlers->vm;

    begin_callback(vm, handlers->cause);

    js_value value = from_library(vm, input);

    return to_outcome(
        vm, try_invoke(vm, handler, js_undefined(), &value, handlers->count));
}

static struct outcome handle_value(struct runtime *runtime, struct value value,
                                   void *handlers)
{
    (void)runtime;
    return handle(handlers, ((struct handlers *)handlers)->on_value, value);
}

static struct outcome handle_reason(struct runtime *runtime,
                                    struct value reason, void *handlers)
{
    (void)runtime;
    return handle(handlers, ((struct handlers *)handlers)->on_reason, reason);
}

js_value then(struct vm *vm, struct promise *promise, js_value on_value,
              js_value on_reason, const char *call)
{
    struct handlers *handlers = arena_new(&vm->arena, sizeof *handlers);
    struct reaction reaction = {
        .on_fulfilled = is_function(on_value) ? handle_value : NULL,
        .on_rejected = is_function(on_reason) ? handle_reason : NULL,
        .context = handlers,
    };
    struct cause *cause =
        new_cause(vm, same_text(call, "await") ? FROM_AWAIT : FROM_THEN, call);

    *handlers = (struct handlers){vm, cause, on_value, on_reason, 1};
    cause->detail = is_function(on_value)    ? "was rejected"
                    : is_function(on_reason) ? "was fulfilled"
                                             : NULL;
    promise = promise_react(promise, reaction, cause->name);
    record_waiting(vm, cause, QUEUE_PROMISES);
    return wrap_promise(vm, promise);
}

js_value finally(struct vm *vm, struct promise *promise, js_value handler)
{
    struct handlers *handlers = arena_new(&vm->arena, sizeof *handlers);
    struct cause *cause = new_cause(vm, FROM_THEN, "finally");
    struct handler cleanup = {is_function(handler) ? handle_value : NULL,
                              handlers, cause->name};

    *handlers = (struct handlers){vm, cause, handler, handler, 0};
    promise = promise_finally(promise, cleanup);
    record_waiting(vm, cause, QUEUE_PROMISES);
    return wrap_promise(vm, promise);
}
