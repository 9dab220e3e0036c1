/* As much of `path` as it takes to name a file. */
#include "node/node.h"

/** Drops the last part, if there is one that `..` can undo. */
static bool go_up(struct names *parts)
{
    bool can =
        parts->count > 0 && !same_text(parts->items[parts->count - 1], "..");

    parts->count -= can;
    return can;
}

static const char *normalize(struct arena *arena, const char *path)
{
    bool is_absolute = *path == '/';
    struct names parts = {0};
    struct builder result = {.arena = arena};

    while (*(path += strspn(path, "/")) != '\0') {
        const char *part = arena_copy(arena, path, strcspn(path, "/"));

        path += strlen(part);
        if (same_text(part, "..") ? !go_up(&parts) && !is_absolute
                                  : !same_text(part, ".")) {
            APPEND(arena, &parts, part);
        }
    }
    for (size_t i = 0; i < parts.count; i++) {
        build(&result, is_absolute || i > 0 ? "/" : "");
        build(&result, parts.items[i]);
    }
    return parts.count > 0 ? built(&result) : is_absolute ? "/" : ".";
}

const char *resolve_path(struct arena *arena, const char *base,
                         const char *path)
{
    return normalize(
        arena, *path == '/' ? path : arena_printf(arena, "%s/%s", base, path));
}

const char *directory_of(struct arena *arena, const char *path)
{
    return resolve_path(arena, path, "..");
}

static const char *path_argument(const struct call *call, size_t index)
{
    if (argument(call, index).type != JS_STRING) {
        throw_wrong_type(call->vm, "path", "string", argument(call, index));
    }
    return call->arguments[index].text;
}

static js_value path_resolve(const struct call *call)
{
    const char *path = run_of(call->vm)->puzzle->directory;

    for (size_t i = 0; i < call->count; i++) {
        path = resolve_path(&call->vm->arena, path, path_argument(call, i));
    }
    return js_string(path);
}

static js_value path_join(const struct call *call)
{
    struct builder joined = {.arena = &call->vm->arena};

    for (size_t i = 0; i < call->count; i++) {
        const char *part = path_argument(call, i);

        build(&joined, joined.length > 0 && *part != '\0' ? "/" : "");
        build(&joined, part);
    }
    const char *path = normalize(joined.arena, built(&joined));
    bool keeps_slash = joined.length > 0 && !same_text(path, "/") &&
                       joined.bytes[joined.length - 1] == '/';

    return js_string(
        arena_printf(joined.arena, keeps_slash ? "%s/" : "%s", path));
}

js_value make_path(struct vm *vm)
{
    static const struct method functions[] = {
        {"join", path_join, 0}, {"resolve", path_resolve, 0}, {0}};

    return equip(vm, new_plain(vm), "path", functions);
}
