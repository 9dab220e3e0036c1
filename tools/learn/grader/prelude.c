/* A name is changed only after the header that declares it has been read, since
 * a system's headers may tie a name to a symbol in ways of their own. */
#include "prelude.h"

#include "edits.h"
#include "lines.h"
#include "ownership.h"
#include "places.h"
#include "toolchain.h"

#include <stdlib.h>
#include <string.h>

/* What the leak counter stands in for. */
static const char counted[] =
    "malloc calloc realloc aligned_alloc strdup strndup free";

/* Functions whose name a struct or an attribute shares, and must keep. */
static const char also_tags[] = "sigaction stat printf";

/** One file, and the parts of its prelude in the order that they must come. */
struct plan {
    struct headers *headers;
    const struct unit *unit;
    struct text code; /* The file, and any headers of the learner's own. */
    struct text allocators; /* Declared while each name still means itself. */
    struct text system_names;
    struct text library_names;
};

void list_stand_ins(struct strings *names, const char *checker)
{
    for (const char *at = checker; *at != '\0'; at = skip_token(at)) {
        const char *rest = after_prefix(at, "__wrap_");

        if (rest != NULL) {
            char *name = format("%.*s", (int)(skip_token(at) - rest), rest);

            if (!strings_contain(names, name)) {
                strings_add(names, name);
            }
            free(name);
        }
    }
}

static bool is_counted(const char *name)
{
    return !GRADER_FINDS_LEAKS && is_among(name, counted);
}

/** A member of that name is not the function, nor may a mere variable be. */
static bool mentions(const char *source, const char *name, bool must_call)
{
    const char *at = strstr(source, name) != NULL ? source : "";

    for (bool is_member = false; *at != '\0'; at = skip_token(at)) {
        if (!is_member && token_is(at, name)) {
            const char *next = at + strlen(name);

            if (!must_call || next[strspn(next, " ")] == '(') {
                return true;
            }
        }
        is_member = *at == '.' || (*at == '>' && at > source && at[-1] == '-');
    }
    return false;
}

static bool has_function(const char *source, const char *name, bool with_body)
{
    struct symbol symbol;

    return strstr(source, name) != NULL &&
           find_function(source, name, &symbol) &&
           (symbol.has_body || !with_body);
}

static bool is_own_header(const struct unit *unit, const char *path)
{
    return unit->role == LEARNERS && is_own_file(unit->path, path);
}

/** Returns the path of the book's header that declares it, or NULL. */
static const char *declaring_header(const struct plan *plan, const char *name)
{
    const struct strings *paths = &plan->unit->includes.paths;

    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        const struct text *text = &headers_read(plan->headers, path)->text;

        if (has_function(text_string(text), name, false) &&
            !is_own_header(plan->unit, path)) {
            return path;
        }
    }
    return NULL;
}

/** Where it matters, a renaming spares a struct's tag, or notes the place. */
static void add_renaming(struct text *text, const char *name,
                         const char *prefix)
{
    text_printf(text, "#undef %s\n#define %s", name, name);
    if (is_among(name, also_tags)) {
        text_printf(text, "(...) %s%s(__VA_ARGS__)\n", prefix, name);
    } else if (is_counted(name) && strcmp(name, "free") != 0) {
        text_printf(text, " LEAK_COUNTER_HERE(%s%s)\n", prefix, name);
    } else {
        text_printf(text, " %s%s\n", prefix, name);
    }
}

static void add_stand_in(struct plan *plan, struct text *text, const char *name)
{
    const struct header *form =
        headers_read(plan->headers, PROJECT_FOLDER "/chapters/stand_in.h.in");
    struct strings parts = {0};

    strings_split(&parts, text_string(&form->text), "@");
    for (size_t i = 0; i < parts.count; i++) {
        bool is_real = strcmp(parts.items[i], "real") == 0;

        text_add(text, is_real && is_counted(name) ? "leak_counter_" : "");
        text_add(text, i % 2 == 0 ? parts.items[i] : name);
    }
    add_renaming(text, name, "__wrap_");
    strings_free(&parts);
}

static void plan_stand_in(struct plan *plan, const char *name)
{
    const char *code = plan->code.bytes;
    char *wrapper = format("__wrap_%s", name);
    bool is_checker = mentions(code, wrapper, true);

    free(wrapper);
    if (!is_checker && !is_counted(name) &&
        (!mentions(code, name, false) || has_function(code, name, true))) {
        return;
    }
    const char *header = declaring_header(plan, name);

    if (header != NULL) {
        text_printf(&plan->library_names, "#include \"%s\"\n",
                    file_name(header));
        add_stand_in(plan, &plan->library_names, name);
    } else if (is_among(name, counted)) {
        text_add(&plan->allocators,
                 "#include <stdlib.h>\n#include <string.h>\n");
        add_stand_in(plan, &plan->system_names, name);
    } else if (is_checker || mentions(code, name, true)) {
        add_stand_in(plan, &plan->system_names, name);
    }
}

static void plan_counting(struct plan *plan, const struct strings *stand_ins)
{
    const struct header *counter =
        headers_read(plan->headers, CHECKER_FOLDER "/leak_counter.h");
    struct strings names = {0};

    text_add(&plan->allocators, text_string(&counter->text));
    strings_split(&names, counted, " ");
    for (size_t i = 0; i < names.count; i++) {
        if (!strings_contain(stand_ins, names.items[i])) {
            add_renaming(&plan->system_names, names.items[i], "leak_counter_");
        }
    }
    strings_free(&names);
}

static void add_system_headers(struct text *prelude, const struct plan *plan)
{
    const struct strings *names = &plan->unit->includes.system;
    struct lines lines = {.rest = plan->code.bytes};

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        if (starts_with(line, "#define _") && strstr(line, "_SOURCE") != NULL) {
            text_printf(prelude, "%s\n", line);
        }
    }
    for (size_t i = 0; i < names->count; i++) {
        text_printf(prelude, "#include %s\n", names->items[i]);
    }
}

void write_prelude(struct workshop *workshop, struct unit *unit)
{
    struct plan plan = {.headers = &workshop->headers, .unit = unit};
    const struct strings *paths = &unit->includes.paths;

    text_add(&plan.code, unit->source.bytes);
    for (size_t i = 0; i < paths->count; i++) {
        if (is_own_header(unit, paths->items[i])) {
            struct text header = load_clean(paths->items[i]);

            text_printf(&plan.code, "%s\n", text_string(&header));
            text_free(&header);
        }
    }
    if (!GRADER_FINDS_LEAKS) {
        plan_counting(&plan, &workshop->stand_ins);
    }
    for (size_t i = 0; i < workshop->stand_ins.count; i++) {
        plan_stand_in(&plan, workshop->stand_ins.items[i]);
    }
    if (plan.system_names.length + plan.library_names.length > 0) {
        add_system_headers(&unit->prelude, &plan);
        text_printf(&unit->prelude, "%s%s%s", text_string(&plan.allocators),
                    text_string(&plan.system_names),
                    text_string(&plan.library_names));
    }
    text_free(&plan.code);
    text_free(&plan.allocators);
    text_free(&plan.system_names);
    text_free(&plan.library_names);
}
