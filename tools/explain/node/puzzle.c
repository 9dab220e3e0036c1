#include "node/node.h"

#include <limits.h>
#include <unistd.h>

static bool is_before(struct position a, struct position b)
{
    return a.line < b.line || (a.line == b.line && a.column < b.column);
}

/** As Node does, it tries a script first, and a module if that fails. */
static struct function *parse_either(struct puzzle *puzzle)
{
    struct setting *setting = &puzzle->setting;
    struct refusal as_module = {0};

    if (!setting->is_module && !setting->is_script) {
        setting->is_module = ends_with(puzzle->name, ".mjs");
        setting->is_script = ends_with(puzzle->name, ".cjs");
    }
    struct function *top = parse(&puzzle->arena, puzzle->source,
                                 setting->is_module, &puzzle->refusal);

    if (top != NULL || setting->is_module || setting->is_script) {
        return top;
    }
    top = parse(&puzzle->arena, puzzle->source, true, &as_module);
    setting->is_module = top != NULL;
    if (top != NULL || is_before(puzzle->refusal.at, as_module.at)) {
        puzzle->refusal = as_module;
    }
    return top;
}

static const char *decode(struct puzzle *puzzle)
{
    struct text clean = arena_text(&puzzle->arena);

    text_append(&clean, puzzle->bytes, puzzle->size);
    text_normalize(&clean);

    for (size_t i = 0; i < clean.length; i++) {
        if (clean.bytes[i] == '\r') { /* On its own, it too ends a line. */
            clean.bytes[i] = '\n';
        }
    }
    return from_utf8(&puzzle->arena, text_string(&clean), clean.length);
}

static void locate(struct puzzle *puzzle)
{
    struct arena *arena = &puzzle->arena;
    char buffer[PATH_MAX];
    const char *directory =
        puzzle->setting.has_disk && getcwd(buffer, sizeof buffer) ? buffer
                                                                  : "/";

    puzzle->name =
        from_utf8(arena, puzzle->given_name, strlen(puzzle->given_name));
    puzzle->directory = from_utf8(arena, directory, strlen(directory));
    puzzle->path = join_paths(arena, puzzle->directory, puzzle->name);
}

static bool has_await(const struct code *code)
{
    size_t i = 0;

    while (i < code->count && code->items[i].opcode != OP_AWAIT) {
        i++;
    }
    return i < code->count;
}

bool puzzle_load(struct puzzle *puzzle, const char *name, const char *bytes,
                 size_t size, struct setting setting)
{
    *puzzle = (struct puzzle){.setting = setting,
                              .given_name = name,
                              .bytes = bytes,
                              .size = size,
                              .source = "",
                              .own_code.arena = &puzzle->arena};
    locate(puzzle);
    if (size > MAX_SOURCE_BYTES) {
        puzzle->refusal.message = arena_printf(
            &puzzle->arena, "the source is larger than the limit of %d KB",
            MAX_SOURCE_BYTES / 1024);
        return false;
    }
    puzzle->source = decode(puzzle);

    struct function *top = parse_either(puzzle);

    if (top != NULL) {
        top->has_global_vars = setting.in_browser && !puzzle->setting.is_module;
        puzzle->code = compile(&puzzle->arena, top, &puzzle->refusal);
        /* A module that cannot wait throws at once, and not by a promise. */
        top->is_async = puzzle->code != NULL && has_await(puzzle->code);
    }
    return puzzle->code != NULL;
}

void puzzle_free(struct puzzle *puzzle)
{
    arena_free(&puzzle->arena);
}
