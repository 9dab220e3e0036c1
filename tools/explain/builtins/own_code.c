/*
 * Built-ins that only call other built-ins are shorter in JavaScript. Each such
 * script runs when a puzzle first needs it, behind natives that bear its names.
 */
#include "builtins/builtins.h"

static js_value refuse_argument(const struct call *call)
{
    refuse(call->vm, "%s", argument(call, 0).text);
}

/** `seal(object, owner)` marks an object with the gaps of `owner`. */
static js_value seal(const struct call *call)
{
    return equip(call->vm, argument(call, 0).object, argument(call, 1).text,
                 NULL);
}

static js_value check_function(const struct call *call)
{
    return need_function(call->vm, argument(call, 0));
}

/** `call(function, self, ...arguments)`, which no puzzle can have replaced. */
static js_value call_function(const struct call *call)
{
    return invoke(call->vm, call->arguments[0], call->arguments[1],
                  call->arguments + 2, call->count - 2);
}

static js_value convert_to_integer(const struct call *call)
{
    return js_number(to_integer(call->vm, argument(call, 0)) + 0.0);
}

/** All the runs of a puzzle share the code, as they do the puzzle's own. */
static const struct code *code_of(struct vm *vm, const char *name)
{
    struct own_code *cache = vm->own_code;
    size_t i = 0;

    while (!same_text(own_scripts[i].name, name)) {
        i++;
    }
    while (cache->count <= i) {
        APPEND(cache->arena, cache, NULL);
    }
    if (cache->items[i] == NULL) {
        const char *source = (const char *)own_scripts[i].source;

        cache->items[i] = compile(cache->arena, parse_own(cache->arena, source),
                                  &(struct refusal){0});
    }
    return cache->items[i];
}

js_value load_own(struct vm *vm, const char *name, const struct method *natives)
{
    static const struct method tools[] = {
        {"refuse", refuse_argument, 0},     {"seal", seal, 0},
        {"call", call_function, 0},         {"needFunction", check_function, 0},
        {"integer", convert_to_integer, 0}, {0}};
    js_value exports = get_stored(vm, js_object(vm->own_exports), name);

    if (exports.type == JS_UNDEFINED) {
        struct js_object *own = new_plain(vm);

        add_methods(vm, own, tools);
        add_methods(vm, own, natives);
        exports = invoke(vm, new_closure(vm, code_of(vm, name), NULL),
                         js_object(own), NULL, 0);
        define(vm, vm->own_exports, name, exports, 0);
    }
    return exports;
}

js_value call_own(const struct call *call, const char *name,
                  const struct method *natives)
{
    js_value exports = load_own(call->vm, name, natives);

    return invoke(call->vm, get_stored(call->vm, exports, call->callee->name),
                  call->self, call->arguments, call->count);
}

js_value make_on_demand(const struct call *call, native_function *load)
{
    const char *name = call->callee->name;
    js_value class = call->count > 0 ? argument(call, 0)
                                     : get_stored(call->vm, load(call), name);

    add_global(call->vm, name, class);
    return class;
}

void add_named(struct vm *vm, struct js_object *object, const char *names,
               native_function *native)
{
    while (*names != '\0') {
        size_t size = strcspn(names, " ");
        const char *name = arena_copy(&vm->arena, names, size);

        add_methods(vm, object, (struct method[]){{name, native, 0}, {0}});
        names += size + (names[size] == ' ');
    }
}
