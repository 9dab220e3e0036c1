/* require and import, and the errors that Node's own functions throw. */
#include "node/node.h"

#include "printing/inspect.h"

/** `withCode(error, code)` gives an error a code, which its heading shows. */
static js_value with_code(const struct call *call)
{
    define(call->vm, argument(call, 0).object, "code", argument(call, 1), 0);
    define(call->vm, argument(call, 0).object, CODED_KEY, argument(call, 1),
           HIDDEN);
    return argument(call, 0);
}

js_value use_utility(struct vm *vm, const char *name, const js_value *arguments,
                     size_t count)
{
    return invoke(vm, new_native(vm, name, call_utility, 0, js_undefined()),
                  js_undefined(), arguments, count);
}

void throw_wrong_type(struct vm *vm, const char *name, const char *expected,
                      js_value actual)
{
    js_value arguments[] = {js_string(name), js_string(expected), actual};

    throw_afresh(vm, use_utility(vm, "wrongType", arguments, 3));
}

js_value function_argument(const struct call *call, size_t index,
                           const char *name)
{
    if (!is_function(argument(call, index))) {
        throw_wrong_type(call->vm, name, "function", argument(call, index));
    }
    return call->arguments[index];
}

static js_value util_format(const struct call *call)
{
    return js_string(format_values(call->vm, call->arguments, call->count));
}

static js_value util_inspect(const struct call *call)
{
    return js_string(inspect_with_options(call));
}

js_value call_utility(const struct call *call)
{
    static const struct method natives[] = {
        {"withCode", with_code, 0},
        {"inspect", util_inspect, 0},
        {"promisedTimer", promised_timer, 0},
        {"normalize", normalize_path, 0},
        {0}};

    return call_own(call, "utilities", natives);
}

static js_value make_util(struct vm *vm)
{
    static const struct method functions[] = {
        {"format", util_format, 0}, {"inspect", util_inspect, 0}, {0}};
    js_value util = equip(vm, new_plain(vm), "util", functions);

    add_named(vm, util.object, "promisify callbackify inherits", call_utility);
    equip(vm, get(vm, util, "promisify").object, "util.promisify", NULL);
    equip(vm, get(vm, util, "inspect").object, "util.inspect", NULL);
    return util;
}

static js_value make_path(struct vm *vm)
{
    js_value path = equip(vm, new_plain(vm), "path", NULL);

    add_named(vm, path.object, "join resolve basename dirname", call_utility);
    return path;
}

static js_value url_to_path(const struct call *call)
{
    if (!are_identical(argument(call, 0), js_string(url_of_puzzle(call->vm)))) {
        refuse(call->vm, "fileURLToPath of anything but import.meta.url");
    }
    return js_string(run_of(call->vm)->puzzle->path);
}

static js_value make_url(struct vm *vm)
{
    return equip(vm, new_plain(vm), "url",
                 (struct method[]){{"fileURLToPath", url_to_path, 0}, {0}});
}

static js_value make_perf_hooks(struct vm *vm)
{
    js_value module = equip(vm, new_plain(vm), "perf_hooks", NULL);

    do_chore(vm, LOAD_PERF_HOOKS, 1);
    define(vm, module.object, "performance",
           get(vm, js_object(vm->global), "performance"), 0);
    return module;
}

static js_value make_assert(struct vm *vm)
{
    static const struct method natives[] = {
        {"withCode", with_code, 0}, {"inspect", util_inspect, 0}, {0}};

    return load_own(vm, "assert", natives);
}

static js_value make_strict_assert(struct vm *vm)
{
    return get(vm, make_assert(vm), "strict");
}

static const struct {
    const char *name;
    js_value (*make)(struct vm *vm);
} modules[] = {
    {"events", make_events},
    {"timers/promises", make_timers_promises},
    {"timers", make_timers},
    {"fs/promises", make_fs_promises},
    {"fs", make_fs},
    {"perf_hooks", make_perf_hooks},
    {"util", make_util},
    {"path", make_path},
    {"url", make_url},
    {"crypto", make_crypto},
    {"assert", make_assert},
    {"assert/strict", make_strict_assert},
    {"async_hooks", make_async_hooks},
};

js_value require_module(struct vm *vm, const char *name)
{
    js_value made = run_of(vm)->modules;
    const char *bare =
        starts_with(name, "node:") ? name + strlen("node:") : name;

    if (get_stored(vm, made, bare).type == JS_OBJECT) {
        return get_stored(vm, made, bare);
    }
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        if (same_text(modules[i].name, bare)) {
            return define(vm, made.object, bare, modules[i].make(vm), 0)->value;
        }
    }
    refuse(vm, "the module '%s'", name);
}

static js_value require(const struct call *call)
{
    return require_module(call->vm, to_text(call->vm, argument(call, 0)));
}

/** A namespace has the module's names, `default`, and itself as `*`. */
static js_value import(struct vm *vm, const char *name)
{
    struct js_object *namespace =
        new_object(vm, KIND_NAMESPACE, OBJECT_PROTOTYPE);
    js_value module = require_module(vm, name);

    namespace->prototype = module.object;
    namespace->gaps = gaps_of("a namespace");
    define(vm, namespace, "default", module, 0);
    define(vm, namespace, "*", js_object(namespace), 0);
    return js_object(namespace);
}

static void add_script_names(struct vm *vm, struct js_object *scope)
{
    const char *path = run_of(vm)->puzzle->path;
    js_value exports = js_object(new_plain(vm));
    js_value module = equip(vm, new_plain(vm), "module", NULL);
    js_value function = new_native(vm, "require", require, 0, js_undefined());

    define(vm, module.object, "exports", exports, 0);
    define(vm, function.object, "main", module, 0);
    define(vm, scope, "require", equip(vm, function.object, "require", NULL),
           0);
    define(vm, scope, "__filename", js_string(path), 0);
    define(vm, scope, "__dirname", js_string(directory_of(&vm->arena, path)),
           0);
    define(vm, scope, "module", module, 0);
    define(vm, scope, "exports", exports, 0);
}

static void add_module_names(struct vm *vm, struct js_object *scope)
{
    const char *path = run_of(vm)->puzzle->path;
    js_value meta = equip(vm, new_plain(vm), "import.meta", NULL);

    define(vm, meta.object, "filename", js_string(path), 0);
    define(vm, meta.object, "dirname",
           js_string(directory_of(&vm->arena, path)), 0);
    define(vm, meta.object, "url", js_string(url_of_puzzle(vm)), 0);
    define(vm, scope, "import.meta", meta, 0);
}

void install_modules(struct vm *vm)
{
    struct js_object *scope = new_plain(vm);

    vm->import = import;
    run_of(vm)->modules = js_object(new_plain(vm));
    define(vm, run_of(vm)->modules.object, "console", run_of(vm)->console, 0);
    add_global(vm, "global", js_object(vm->global));
    add_global(vm, MODULE_SCOPE_KEY, js_object(scope));
    if (run_of(vm)->puzzle->setting.is_module) {
        add_module_names(vm, scope);
    } else {
        add_script_names(vm, scope);
    }
}
