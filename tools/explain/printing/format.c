/* The line that `console.log` makes. Format strings are in formats.js. */
#include "printing/inspect.h"

#include "builtins/builtins.h"

#include <math.h>

enum {
    USUAL_DEPTH = 2
};

static js_value inspect_to_depth(const struct call *call)
{
    return js_string(
        inspect(call->vm, argument(call, 0), argument(call, 1).number));
}

/** Whether `%s` converts an object, as it does if the puzzle says how. */
static js_value has_own_text(const struct call *call)
{
    js_value method = get(call->vm, argument(call, 0), "toString");

    return js_boolean(
        is_kind(argument(call, 0), KIND_BUFFER) ||
        (is_function(method) && as_function(method)->code != NULL));
}

const char *format_values(struct vm *vm, const js_value *arguments,
                          size_t count)
{
    static const struct method natives[] = {
        {"inspect", inspect_to_depth, 0}, {"hasOwnText", has_own_text, 0}, {0}};
    struct text line = arena_text(&vm->arena);
    struct values parts = {(js_value *)arguments, count, count};

    if (count > 1 && arguments[0].type == JS_STRING &&
        strchr(arguments[0].text, '%') != NULL) {
        parts = invoke(vm, load_own(vm, "formats", natives), js_undefined(),
                       arguments, count)
                    .object->elements;
    }
    for (size_t i = 0; i < parts.count; i++) {
        text_add(&line, i > 0 ? " " : "");
        text_add(&line, parts.items[i].type == JS_STRING
                            ? parts.items[i].text
                            : inspect(vm, parts.items[i], USUAL_DEPTH));
    }
    return text_string(&line);
}

const char *inspect_with_options(const struct call *call)
{
    struct vm *vm = call->vm;
    js_value options = argument(call, 1);
    js_value depth = get_stored(vm, options, "depth");

    if (call->count > 2 ||
        own_keys(vm, options, 0).count > (depth.type != JS_UNDEFINED)) {
        refuse(vm, "an option of %s other than depth", call->callee->name);
    }
    return inspect(vm, argument(call, 0),
                   depth.type == JS_UNDEFINED ? USUAL_DEPTH
                   : depth.type == JS_NULL    ? INFINITY
                                              : to_number(vm, depth));
}
