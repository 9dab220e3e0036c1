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

/** Returns the length of the Markdown fence that is this whole line, or 0. */
static size_t fence_at(const char *line)
{
    size_t size = strcspn(line, "\n");
    size_t marks = strspn(line, *line == '~' ? "~" : "`");

    return marks >= 3 && strcspn(line + marks, "`\n") == size - marks ? size
                                                                      : 0;
}

/** Empties the lines of a fence round a pasted program, so the rest stay put.
 */
static const char *drop_fence(struct arena *arena, const char *source)
{
    const char *opening = skip_blanks(source);
    const char *body = opening + fence_at(opening);
    const char *end = body + strlen(body);

    if (body == opening) {
        return source;
    }
    for (const char *at = body; (at = strchr(at, '\n')) != NULL; at++) {
        const char *line = at + 1 + strspn(at + 1, " \t");

        if (fence_at(line) > 0 && *skip_blanks(line + fence_at(line)) == '\0') {
            end = line;
        }
    }
    return arena_printf(arena, "%.*s%.*s", (int)(opening - source), source,
                        (int)(end - body), body);
}

/** What lies outside a fence may be code too, so it is not dropped unasked. */
static void blame_any_fence(struct puzzle *puzzle)
{
    int number = 1;

    for (const char *line = puzzle->source; *line != '\0'; number++) {
        if (fence_at(line + strspn(line, " \t")) > 0) {
            puzzle->refusal =
                (struct refusal){"``` is Markdown, not JavaScript: keep only "
                                 "what is inside the fence",
                                 {number, 1}};
            return;
        }
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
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
    if (setting.is_live) { /* Its source is only shown. */
        puzzle->source = decode(puzzle);
        return true;
    }
    puzzle->source = drop_fence(&puzzle->arena, decode(puzzle));

    struct function *top = parse_either(puzzle);

    if (top != NULL) {
        top->has_global_vars = setting.in_browser && !puzzle->setting.is_module;
        puzzle->code = compile(&puzzle->arena, top, &puzzle->refusal);
        /* A module that cannot wait throws at once, and not by a promise. */
        top->is_async = puzzle->code != NULL && has_await(puzzle->code);
    } else {
        blame_any_fence(puzzle);
    }
    const char *extension = strrchr(puzzle->name, '.');

    if (top == NULL && !starts_with(puzzle->refusal.message, "TypeScript") &&
        extension != NULL && is_among(extension, ".ts .mts .cts .tsx")) {
        puzzle->refusal.message =
            arena_printf(&puzzle->arena, "%s; and TypeScript is not supported",
                         puzzle->refusal.message);
    }
    return puzzle->code != NULL;
}

void note_reading(struct puzzle *puzzle, const char *name)
{
    for (size_t i = 0; i < puzzle->read.count; i++) {
        if (same_text(puzzle->read.items[i], name)) {
            return;
        }
    }
    APPEND(&puzzle->arena, &puzzle->read,
           arena_printf(&puzzle->arena, "%s", name));
}

void puzzle_free(struct puzzle *puzzle)
{
    arena_free(&puzzle->arena);
}
