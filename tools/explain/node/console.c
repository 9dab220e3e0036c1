/* console. Its methods ignore `this`, so they can be passed as callbacks. */
#include "node/node.h"

#include "printing/inspect.h"

/** Node writes through the stream's `write`, which a puzzle may replace. */
static js_value print(struct vm *vm, const char *text, bool is_error)
{
    size_t indentation = run_of(vm)->indentation;
    js_value line =
        js_string(arena_printf(&vm->arena, "%*s%s\n", (int)indentation, "",
                               indent_lines(vm, text, indentation)));

    if (vm->runtime == NULL) {
        write_output(vm, line.text, is_error);
    } else {
        js_value stream =
            get(vm, run_of(vm)->process, is_error ? "stderr" : "stdout");
        js_value tick = get_stored(vm, run_of(vm)->process, "nextTick");

        /* Node's streams would call it, for ticks that we do not have. */
        if (!is_function(tick) || as_function(tick)->native != queue_callback) {
            refuse(vm, "printing while process.nextTick is replaced");
        }
        invoke(vm, get(vm, stream, "write"), stream, &line, 1);
    }
    return js_undefined();
}

/** The variant says whether it goes to standard error. */
static js_value console_print(const struct call *call)
{
    return print(call->vm,
                 format_values(call->vm, call->arguments, call->count),
                 call->callee->variant);
}

static js_value console_dir(const struct call *call)
{
    return print(call->vm, inspect_with_options(call), false);
}

static js_value indent(const struct call *call)
{
    run_of(call->vm)->indentation = (size_t)argument(call, 0).number;
    return js_undefined();
}

static js_value own_method(const struct call *call)
{
    static const struct method natives[] = {{"indent", indent, 0},
                                            {"log", console_print, false},
                                            {"warn", console_print, true},
                                            {0}};
    struct call bound = *call;

    bound.self = run_of(call->vm)->console;
    return call_own(&bound, "console", natives);
}

void install_console(struct vm *vm)
{
    static const struct method methods[] = {{"log", console_print, false},
                                            {"info", console_print, false},
                                            {"debug", console_print, false},
                                            {"warn", console_print, true},
                                            {"error", console_print, true},
                                            {"dir", console_dir, 0},
                                            {0}};

    run_of(vm)->console = equip(vm, new_plain(vm), "console", methods);
    add_named(vm, run_of(vm)->console.object,
              "assert group groupEnd count countReset time timeLog timeEnd",
              own_method);
    add_global(vm, "console", run_of(vm)->console);
}
