/* process: an emitter whose events come from chapter 12. */
#include "node/node.h"

#include <math.h>

/* In the order of enum process_event_kind. */
static const struct {
    const char *name;
    enum source source;
} events[PROCESS_EVENTS] = {{"beforeExit", FROM_BEFORE_EXIT},
                            {"exit", FROM_EXIT},
                            {"uncaughtException", FROM_UNCAUGHT},
                            {"unhandledRejection", FROM_REJECTION},
                            {"rejectionHandled", FROM_REJECTION}};

/** Node wraps a rejection's reason in an error, unless it is one. */
static js_value uncaught_error(struct vm *vm, const struct process_event *event)
{
    js_value error = from_library(vm, event->error);

    /* A module's failure is heard inside a microtask, and is not wrapped. */
    bool is_from_module = vm->runtime->scope.depth > 1;

    if (!event->from_promise || is_from_module || is_kind(error, KIND_ERROR)) {
        return error;
    }
    return use_utility(vm, "wrapReason",
                       (js_value[]){js_string(describe(vm, error))}, 1);
}

void emit_warning(struct vm *vm, const char *name, const char *message)
{
    use_utility(vm, "emitWarning",
                (js_value[]){js_string(message), js_string(name)}, 2);
}

static js_value emit_current_event(const struct call *call)
{
    struct vm *vm = call->vm;
    const struct process_event *event = vm->runtime->process.event;
    js_value arguments[3] = {js_string(events[event->kind].name),
                             js_number(event->code)};
    js_value process = run_of(vm)->process;
    size_t count = 2;

    if (event->kind == ON_UNCAUGHT_EXCEPTION) {
        arguments[1] = uncaught_error(vm, event);
        arguments[count++] = js_string(
            event->from_promise ? "unhandledRejection" : "uncaughtException");
    } else if (event->kind == ON_UNHANDLED_REJECTION) {
        arguments[1] = from_library(vm, event->error);
        arguments[count++] = object_of_promise(vm, event->promise);
    } else if (event->kind == ON_REJECTION_HANDLED) {
        arguments[1] = object_of_promise(vm, event->promise);
    }
    if (!is_truthy(
            invoke(vm, get(vm, process, "emit"), process, arguments, count)) &&
        event->kind == ON_REJECTION_HANDLED) {
        emit_warning(vm, "PromiseRejectionHandledWarning",
                     "Promise rejection was handled asynchronously");
    }
    return js_undefined();
}

static void hear_event(struct runtime *runtime, void *context)
{
    struct vm *vm = context;
    const struct cause *interrupted = vm->cause;

    begin_callback(vm, run_of(vm)->listeners[runtime->process.event->kind]);
    call_as_task(vm, new_native(vm, "", emit_current_event, 0, js_undefined()),
                 js_undefined(), NULL, 0);
    vm->cause = interrupted;
}

void update_process_listeners(struct vm *vm)
{
    static const char *const unknown[] = {"multipleResolves",
                                          "uncaughtExceptionMonitor"};
    struct run *run = run_of(vm);

    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        if (has_listeners(vm, run->process, unknown[i])) {
            refuse(vm, "the process event %s", unknown[i]);
        }
    }
    for (enum process_event_kind kind = 0; kind < PROCESS_EVENTS; kind++) {
        /* A late handler that nobody hears of becomes a warning. */
        bool warns = kind == ON_REJECTION_HANDLED &&
                     has_listeners(vm, run->process, "warning");

        if (!warns && !has_listeners(vm, run->process, events[kind].name)) {
            process_off(vm->runtime, kind);
        } else if (!process_listens(&vm->runtime->process, kind)) {
            run->listeners[kind] =
                new_cause(vm, events[kind].source, events[kind].name);
            process_on(
                vm->runtime, kind,
                (struct task){hear_event, vm, run->listeners[kind]->name});
        }
    }
}

static void set_exit_code(struct vm *vm, js_value code)
{
    double number = is_nullish(code) ? 0 : to_number(vm, code);

    if (number != trunc(number) || code.type == JS_BOOLEAN) {
        refuse(vm, "an exit code that is not a whole number");
    }
    vm->runtime->process.exit_code = (int)to_bits(vm, js_number(number));
    run_of(vm)->has_exit_code = !is_nullish(code);
}

static js_value exit_code_accessor(const struct call *call)
{
    if (call->count > 0) {
        set_exit_code(call->vm, argument(call, 0));
    }
    int code = call->vm->runtime->process.exit_code;

    return code != 0 || run_of(call->vm)->has_exit_code ? js_number(code)
                                                        : js_undefined();
}

static js_value exit_now(const struct call *call)
{
    struct runtime *runtime = call->vm->runtime;

    if (argument(call, 0).type != JS_UNDEFINED) {
        set_exit_code(call->vm, argument(call, 0));
    }
    run_of(call->vm)->exit_line = call->vm->at.line;
    process_exit(runtime, runtime->process.exit_code);
    heed_stop(call->vm);
    return js_undefined();
}

static js_value working_directory(const struct call *call)
{
    return js_string(run_of(call->vm)->puzzle->directory);
}

static js_value uptime(const struct call *call)
{
    return js_number(read_uptime(call->vm) / 1000);
}

static js_value write_chunk(const struct call *call)
{
    js_value chunk = argument(call, 0);

    if (!is_nullish(argument(call, 1)) || !is_nullish(argument(call, 2))) {
        refuse(call->vm, "write with an encoding or a callback");
    }
    if (chunk.type != JS_STRING && !is_kind(chunk, KIND_BUFFER)) {
        throw_wrong_type(
            call->vm, "chunk",
            "string or an instance of Buffer, TypedArray, or DataView", chunk);
    }
    write_output(call->vm, to_text(call->vm, chunk), call->callee->variant);
    return js_boolean(true);
}

void install_process(struct vm *vm)
{
    static const struct method methods[] = {
        {"nextTick", queue_callback, FROM_TICK},
        {"exit", exit_now, 0},
        {"emitWarning", call_utility, 0},
        {"cwd", working_directory, 0},
        {"uptime", uptime, 0},
        {"hrtime", call_utility, 0},
        {0}};
    static const struct method output[] = {{"write", write_chunk, false}, {0}};
    static const struct method errors[] = {{"write", write_chunk, true}, {0}};
    struct js_object *process = new_object(vm, KIND_PLAIN, EMITTER_PROTOTYPE);

    require_module(vm, "events"); /* That fills in the prototype. */
    run_of(vm)->process = equip(vm, process, "process", methods);
    equip(vm, get(vm, js_object(process), "hrtime").object, "process.hrtime",
          NULL);
    add_accessor(vm, process, "exitCode", exit_code_accessor, true);
    define(vm, process, "stdout",
           equip(vm, new_plain(vm), "process.stdout", output), 0);
    define(vm, process, "stderr",
           equip(vm, new_plain(vm), "process.stdout", errors), 0);
    define(vm, run_of(vm)->modules.object, "process", js_object(process), 0);
    add_global(vm, "process", run_of(vm)->process);
}
