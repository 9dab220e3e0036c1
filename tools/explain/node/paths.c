/* Paths and file URLs. The `path` module is in utilities.js. */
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
    struct text result = arena_text(arena);

    while (*(path += strspn(path, "/")) != '\0') {
        const char *part = arena_copy(arena, path, strcspn(path, "/"));

        path += strlen(part);
        if (same_text(part, "..") ? !go_up(&parts) && !is_absolute
                                  : !same_text(part, ".")) {
            APPEND(arena, &parts, part);
        }
    }
    for (size_t i = 0; i < parts.count; i++) {
        text_add(&result, is_absolute || i > 0 ? "/" : "");
        text_add(&result, parts.items[i]);
    }
    return parts.count > 0 ? text_string(&result) : is_absolute ? "/" : ".";
}

const char *join_paths(struct arena *arena, const char *base, const char *path)
{
    return normalize(
        arena, *path == '/' ? path : arena_printf(arena, "%s/%s", base, path));
}

const char *directory_of(struct arena *arena, const char *path)
{
    return join_paths(arena, path, "..");
}

js_value normalize_path(const struct call *call)
{
    return js_string(normalize(&call->vm->arena, argument(call, 0).text));
}

const char *url_of_puzzle(struct vm *vm)
{
    struct text bytes = arena_text(&vm->arena);
    struct text url = arena_text(&vm->arena);

    build_utf8(&bytes, run_of(vm)->puzzle->path);
    text_add(&url, "file://");
    for (const char *next = text_string(&bytes); *next != '\0'; next++) {
        unsigned char byte = (unsigned char)*next;
        bool is_plain =
            byte > ' ' && byte < '~' && !strchr("\"#%<>?[\\]^`{|}", byte);

        text_printf(&url, is_plain ? "%c" : "%%%02X", byte);
    }
    return text_string(&url);
}
