/* The footing of EventEmitter (events.js) and EventTarget (event_targets.js).
 */
#include "node/node.h"

#define EVENTS_KEY SECRET_KEY("events")

/** Returns an object that has an array of listeners under each event. */
static js_value events_of(struct vm *vm, js_value emitter)
{
    js_value events = get_stored(vm, emitter, EVENTS_KEY);

    if (emitter.type != JS_OBJECT) {
        TYPE_ERROR(vm, "Cannot read properties of %s (reading '_events')",
                   describe(vm, emitter));
    }
    if (events.type != JS_OBJECT) {
        events = js_object(new_plain(vm));
        events.object->prototype = NULL;
        define(vm, emitter.object, EVENTS_KEY, events, HIDDEN);
        if (emitter.object->gaps == NULL) {
            emitter.object->gaps = gaps_of("EventEmitter.prototype");
        }
    }
    return events;
}

bool has_listeners(struct vm *vm, js_value emitter, const char *event)
{
    return get_stored(vm, events_of(vm, emitter), event).type == JS_OBJECT;
}

static js_value get_events(const struct call *call)
{
    return events_of(call->vm, argument(call, 0));
}

static js_value hear_change(const struct call *call)
{
    if (are_identical(argument(call, 0), run_of(call->vm)->process)) {
        update_process_listeners(call->vm);
    }
    return js_undefined();
}

static js_value own_method(const struct call *call)
{
    static const struct method natives[] = {
        {"events", get_events, 0},
        {"allKeys", object_keys, WITH_SYMBOLS},
        {"changed", hear_change, 0},
        {"needArgument", call_utility, 0},
        {"unheardError", call_utility, 0},
        {0}};
    struct vm *vm = call->vm;
    enum surroundings outer = vm->within;

    if (vm->running != NULL && same_text(call->callee->name, "emit")) {
        vm->within = IN_EMIT;
    }
    js_value result = call_own(call, "events", natives);

    vm->within = outer;
    return result;
}

static js_value static_once(const struct call *call)
{
    struct call renamed = *call;

    if (!inherits(call->vm, argument(call, 0),
                  call->vm->prototypes[EMITTER_PROTOTYPE]) &&
        !is_function(get(call->vm, argument(call, 0), "addEventListener"))) {
        refuse(call->vm,
               "events.once on what is not an EventEmitter or an EventTarget");
    }
    forbid_signal(call->vm, argument(call, 2));
    renamed.callee = &(struct js_function){.name = "promiseOnce"};
    return own_method(&renamed);
}

static js_value emitter_constructor(const struct call *call)
{
    js_value self =
        call->new_target.type == JS_OBJECT
            ? js_object(new_instance(call->vm, call->new_target, KIND_PLAIN))
            : call->self;

    if (is_truthy(
            get_stored(call->vm, argument(call, 0), "captureRejections"))) {
        refuse(call->vm, "captureRejections");
    }
    events_of(call->vm, self);
    return self;
}

js_value make_events(struct vm *vm)
{
    static const struct method statics[] = {{"once", static_once, 0}, {0}};
    js_value class = make_class(
        vm, (struct builtin_class){"EventEmitter", emitter_constructor,
                                   EMITTER_PROTOTYPE, NULL, statics});

    add_named(vm, vm->prototypes[EMITTER_PROTOTYPE],
              "on once emit off addListener prependListener "
              "prependOnceListener removeListener removeAllListeners listeners "
              "listenerCount eventNames setMaxListeners",
              own_method);
    define(vm, class.object, "EventEmitter", class, 0);
    return class;
}

js_value load_targets(const struct call *call)
{
    return load_own(call->vm, "event_targets", run_of(call->vm)->for_targets);
}

static js_value class_accessor(const struct call *call)
{
    return make_on_demand(call, load_targets);
}

void install_targets(struct vm *vm, const struct method *natives)
{
    static const char *const names[] = {"Event",       "CustomEvent",
                                        "EventTarget", "DOMException",
                                        "AbortSignal", "AbortController"};

    run_of(vm)->for_targets = natives;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        add_accessor(vm, vm->global, names[i], class_accessor, true);
    }
}
