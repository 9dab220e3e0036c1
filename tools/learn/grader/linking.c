/* Makes a program of the compiled units. */
#include "units.h"

#include "build_tools.h"
#include "digest.h"
#include "lines.h"
#include "places.h"
#include "toolchain.h"

#include <stdlib.h>
#include <string.h>

/* libuv's names are weak, and are found only once the library is inside Node.
 */
#ifdef __APPLE__
#define PRELOAD_FLAGS                                                          \
    "-fno-sanitize=all", "-dynamiclib", "-Wl,-undefined,dynamic_lookup"
#else
#define PRELOAD_FLAGS                                                          \
    "-fno-sanitize=all", "-shared", "-Wl,--no-undefined", "-pthread", "-ldl",  \
        "-lm"
#endif

bool unit_symbols(struct workshop *workshop, const struct unit *unit,
                  struct strings *names)
{
    char *object = cache_path(unit->key, ".o");
    struct linker_symbols symbols;
    bool listed = list_symbols(workshop, object, &symbols);

    /* The other letters are for a static name, or leave its definition to
     * another file. Data of the compiler's or a stand-in's is not the file's.
     */
    for (size_t i = 0; i < symbols.count; i++) {
        const char *name = symbols.items[i].name;
        bool is_added = *name == '_' || starts_with(name, "stood_in_");

        if (strchr(is_added ? "TW" : "TWDBRSG", symbols.items[i].kind)) {
            strings_add(names, name);
        }
    }
    linker_symbols_free(&symbols);
    free(object);
    return listed;
}

/** Adds the objects that are members, or the others. Returns their digest. */
static uint64_t add_objects(struct strings *objects,
                            const struct workshop *workshop, bool members)
{
    uint64_t digest = EMPTY_DIGEST;

    for (size_t i = 0; i < workshop->unit_count; i++) {
        const struct unit *unit = &workshop->units[i];

        if ((unit->role == MEMBER) == members) {
            strings_take(objects, cache_path(unit->key, ".o"));
            digest = digest_number(digest, unit->key);
        }
    }
    return digest;
}

/** In an archive, a name that a program never uses cannot clash with its own.
 */
static bool add_archive(struct workshop *workshop, struct strings *inputs)
{
    struct strings members = {0};
    char *archive = cache_path(add_objects(&members, workshop, true), ".a");
    struct strings command = {0};
    struct text output = {0};

    STRINGS_ADD(&command, ARCHIVER, "rcs");
    bool made = make_stored(workshop, &command, archive, &members, &output) ||
                blame_tools(workshop, text_string(&output));

    strings_add(inputs, archive);
    text_free(&output);
    strings_free(&command);
    strings_free(&members);
    free(archive);
    return made;
}

/** Leaves out the objects and copies that a GNU linker names around each. */
static struct text without_places(const char *complaints)
{
    struct lines lines = {.rest = complaints};
    struct text plain = {0};

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        const char *lack = strstr(line, "undefined reference to");
        const char *point =
            lack ? lack : strstr(line, "multiple definition of");
        char *brief =
            point ? format("%.*s\n", (int)strcspn(point, ";"), point) : NULL;

        if (brief != NULL && strstr(text_string(&plain), brief) == NULL) {
            text_add(&plain, brief);
        }
        free(brief);
    }
    text_add(&plain, plain.length == 0 ? complaints : "");
    return plain;
}

static bool explain_link_failure(struct workshop *workshop,
                                 const char *complaints)
{
    bool is_missing = strstr(complaints, "ndefined") != NULL;
    bool is_doubled = strstr(complaints, "multiple definition") != NULL ||
                      strstr(complaints, "duplicate symbol") != NULL;

    if ((!is_missing && !is_doubled) || blames_machine(complaints, "")) {
        return blame_tools(workshop, complaints);
    }
    struct text plain = without_places(complaints);

    blame_learner(workshop, plain.bytes);
    verdict_say(workshop->verdict, "Note",
                is_doubled ? "another file has that name already. Rename "
                             "yours, or make it static."
                           : "that name is used, but no file defines it. Is it "
                             "misspelt, missing, or static when another file "
                             "needs it?");
    text_free(&plain);
    return false;
}

bool units_link(struct workshop *workshop, const char *const archives[])
{
    struct strings inputs = {0};
    struct strings command = {0};
    struct text output = {0};

    add_objects(&inputs, workshop, false);
    strings_add_all(&inputs, archives);
    bool linked = add_archive(workshop, &inputs);

    STRINGS_ADD(&command, COMPILER, "-o", workshop->program);
    strings_add_all(&command, strings_array(&inputs));
    if (workshop->is_for_node) {
        STRINGS_ADD(&command, PRELOAD_FLAGS);
    } else {
        STRINGS_ADD(&command, LINK_FLAGS);
    }
    linked =
        linked && (run_confined_tool(workshop, &command, &inputs, &output) ||
                   explain_link_failure(workshop, text_string(&output)));
    strings_free(&command);
    strings_free(&inputs);
    text_free(&output);
    return linked;
}
