/* console. Its methods ignore `this`, so they can be passed as callbacks. */
#include "node/node.h"

#include "printing/inspect.h"

static js_value print(struct vm *vm, const char *text, bool is_error)
{
    size_t indentation = run_of(vm)->indentation;

    write_output(vm,
                 arena_printf(&vm->arena, "%*s%s\n", (int)indentation, "",
                              indent_lines(vm, text, indentation)),
                 is_error);
    return js_undefined();
}

/** The variant says whether it goes to standard error. */
static js_value console_print(const struct call *call)
{
    return print(call->vm, format(call->vm, call->arguments, call->count),
                 call->callee->variant);
}

static js_value console_dir(const struct call *call)
{
    return print(call->vm, inspect_with_options(call), false);
}

static js_value console_assert(const struct call *call)
{
    if (is_truthy(argument(call, 0))) {
        return js_undefined();
    }
    struct values rest = arguments_from(call, 1).object->elements;

    return print(call->vm,
                 arena_printf(&call->vm->arena, "Assertion failed%s%s",
                              rest.count > 0 ? ": " : "",
                              format(call->vm, rest.items, rest.count)),
                 true);
}

static js_value console_group(const struct call *call)
{
    if (call->count > 0) {
        console_print(call);
    }
    run_of(call->vm)->indentation += 2;
    return js_undefined();
}

static js_value console_group_end(const struct call *call)
{
    size_t *indentation = &run_of(call->vm)->indentation;

    *indentation -= *indentation > 0 ? 2 : 0;
    return js_undefined();
}

static const char *label_of(const struct call *call)
{
    return argument(call, 0).type == JS_UNDEFINED
               ? "default"
               : to_text(call->vm, argument(call, 0));
}

/** Returns the place of the number that is kept for a label. */
static js_value *number_for(const struct call *call, const char *purpose)
{
    struct vm *vm = call->vm;
    const char *key =
        arena_printf(&vm->arena, SECRET_KEY("%s %s"), purpose, label_of(call));
    js_value process = run_of(vm)->process;

    return &define(vm, process.object, key, get_stored(vm, process, key),
                   HIDDEN)
                ->value;
}

static js_value console_count(const struct call *call)
{
    js_value *count = number_for(call, "count");

    *count = js_number(count->type == JS_NUMBER ? count->number + 1 : 1);
    return print(call->vm,
                 arena_printf(&call->vm->arena, "%s: %.0f", label_of(call),
                              count->number),
                 false);
}

static js_value console_count_reset(const struct call *call)
{
    *number_for(call, "count") = js_undefined();
    return js_undefined();
}

static js_value console_time(const struct call *call)
{
    js_value *start = number_for(call, "time");

    if (start->type != JS_NUMBER) {
        *start = js_number(read_clock(call->vm));
    }
    return js_undefined();
}

/** `timeLog`, and `timeEnd` if the variant is set. */
static js_value console_time_log(const struct call *call)
{
    struct vm *vm = call->vm;
    js_value *start = number_for(call, "time");

    if (start->type != JS_NUMBER) {
        return print(vm, "Warning: No such label for console.time", true);
    }
    double ms = read_clock(vm) - start->number;

    if (ms >= 60000 || call->count > 1) {
        refuse(vm, "console.%s with data, or after a minute,",
               call->callee->name);
    }
    *start = call->callee->variant ? js_undefined() : *start;
    return print(vm,
                 arena_printf(&vm->arena,
                              ms < 1000 ? "%s: %.0fms" : "%s: %.3fs",
                              label_of(call), ms < 1000 ? ms : ms / 1000),
                 false);
}

void install_console(struct vm *vm)
{
    static const struct method methods[] = {
        {"log", console_print, false},
        {"info", console_print, false},
        {"debug", console_print, false},
        {"warn", console_print, true},
        {"error", console_print, true},
        {"dir", console_dir, 0},
        {"assert", console_assert, 0},
        {"group", console_group, false},
        {"groupEnd", console_group_end, 0},
        {"count", console_count, 0},
        {"countReset", console_count_reset, 0},
        {"time", console_time, 0},
        {"timeLog", console_time_log, false},
        {"timeEnd", console_time_log, true},
        {0}};

    add_global(vm, "console", equip(vm, new_plain(vm), "console", methods));
}
