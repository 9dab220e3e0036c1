#include "programs.h"

#include "breakdown.h"
#include "lines.h"
#include "prelude.h"
#include "toolchain.h"

#include <stdlib.h>
#include <string.h>

static const char *const no_archives[] = {NULL};

static void list_stage_sources(struct strings *paths,
                               const struct workshop *workshop)
{
    struct strings links = {0};

    find_paths(&links, workshop->headers.stage, "*.c");
    /* A puzzle with only a script() takes its main() from here. */
    find_paths(&links, workshop->headers.stage, "samples/sample_main.c");
    for (size_t i = 0; i < links.count; i++) {
        char *path = realpath(links.items[i], NULL);

        if (path != NULL && strcmp(file_name(path), "main.c") != 0) {
            strings_add(paths, path);
        }
        free(path);
    }
    strings_free(&links);
}

static void add_leak_counter(struct workshop *workshop)
{
    if (!GRADER_FINDS_LEAKS) {
        units_add_file(workshop, HARNESS, CHECKER_FOLDER "/leak_counter.c");
    }
}

void add_library(struct workshop *workshop)
{
    struct strings paths = {0};

    list_stage_sources(&paths, workshop);
    for (size_t i = 0; i < paths.count; i++) {
        units_add_file(workshop, MEMBER, paths.items[i]);
    }
    strings_free(&paths);
    add_leak_counter(workshop);
}

static void add_harness(struct workshop *workshop)
{
    struct strings paths = {0};

    find_paths(&paths, CHECKER_FOLDER, "*.c");
    for (size_t i = 0; i < paths.count; i++) {
        if (strcmp(file_name(paths.items[i]), "leak_counter.c") != 0) {
            units_add_file(workshop, HARNESS, paths.items[i]);
        }
    }
    strings_free(&paths);
}

static void add_checker(struct workshop *workshop,
                        const struct exercise *exercise)
{
    char *path = format("exercises/%s/checker.c", exercise->name);
    struct text checker = exercise_file(exercise, "checker.c");

    list_stand_ins(&workshop->stand_ins, text_string(&checker));
    units_add(workshop, DRIVER, path, text_string(&checker));
    text_free(&checker);
    free(path);
}

void add_learners_file(struct workshop *workshop,
                       const struct exercise *exercise, const char *source)
{
    struct text frame = exercise_file(exercise, "frame.c.in");
    const char *gap = strstr(text_string(&frame), "@FILE@");
    char *framed = gap == NULL
                       ? format("%s", source)
                       : format("%.*s#line 1\n%s%s", (int)(gap - frame.bytes),
                                frame.bytes, source, gap + strlen("@FILE@"));

    units_add(workshop, LEARNERS, exercise->path, framed);
    free(framed);
    text_free(&frame);
}

static bool refuse(struct workshop *workshop, char *problem)
{
    text_add(&workshop->verdict->summary, "it does not fit the checker");
    verdict_say(workshop->verdict, "Problem", problem);
    free(problem);
    return false;
}

/** Were one missing, the book's own file would be linked, and pass for it. */
static bool add_steps_names(struct workshop *workshop,
                            const struct exercise *step, struct strings *names)
{
    for (size_t i = 0; step->is_step && i < workshop->unit_count; i++) {
        const struct unit *unit = &workshop->units[i];

        if (unit->role == MEMBER &&
            !strcmp(file_name(unit->path), step->file)) {
            return unit_symbols(workshop, unit, names);
        }
    }
    return true;
}

/** A program's own function wins over the C library's, for all its files. */
static bool would_blind_checks(const char *name)
{
    return is_among(name, "strcmp strncmp strstr memcmp vsnprintf _Exit") ||
           (*name == '_' && strstr(name, "san_") != NULL);
}

static bool defines_all(struct workshop *workshop, const struct unit *attempt,
                        const struct strings *needed)
{
    struct strings defined = {0};
    bool right = unit_symbols(workshop, attempt, &defined);

    if (right && strings_contain(&defined, "main")) {
        right = refuse(workshop, format("your file has a main(); the checker "
                                        "brings its own, and calls your code"));
    }
    for (size_t i = 0; right && i < defined.count; i++) {
        if (would_blind_checks(defined.items[i])) {
            right =
                refuse(workshop, format("your file defines %s, on which the "
                                        "checks rely. Give yours another name",
                                        defined.items[i]));
        }
    }
    for (size_t i = 0; right && i < needed->count; i++) {
        if (*needed->items[i] != '_' &&
            !strings_contain(&defined, needed->items[i])) {
            right = refuse(workshop, format("your file must define %s, and not "
                                            "as static",
                                            needed->items[i]));
        }
    }
    strings_free(&defined);
    return right;
}

bool check_names(struct workshop *workshop, const struct exercise *exercise)
{
    const struct unit *attempt = workshop->units;
    struct strings needed = {0};

    while (attempt->role != LEARNERS ||
           strcmp(attempt->path, exercise->path) != 0) {
        attempt++;
    }
    bool fits = add_steps_names(workshop, exercise, &needed) &&
                defines_all(workshop, attempt, &needed);

    strings_free(&needed);
    return fits;
}

bool build_attempt(struct workshop *workshop, const struct exercise *exercise,
                   const char *source)
{
    strings_add(&workshop->folders, exercise->folder);
    add_checker(workshop, exercise);
    add_harness(workshop);
    add_library(workshop);
    add_learners_file(workshop, exercise, source);
    return units_compile(workshop) && check_names(workshop, exercise) &&
           units_link(workshop, no_archives);
}

bool build_puzzle(struct workshop *workshop, const struct exercise *exercise)
{
    char *path = format("%s/puzzle.c", exercise->folder);

    strings_add(&workshop->folders, exercise->folder);
    units_add_file(workshop, DRIVER, path);
    add_library(workshop);
    free(path);
    return units_compile(workshop) && units_link(workshop, no_archives);
}

bool build_ahead(struct workshop *workshop)
{
    add_harness(workshop);
    add_watchdog(workshop, HASTY);
    add_library(workshop);
    return units_compile(workshop);
}
