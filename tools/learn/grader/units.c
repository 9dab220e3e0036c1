#include "units.h"

#include "build_tools.h"
#include "compiler.h"
#include "confinement.h"
#include "digest.h"
#include "lines.h"
#include "ownership.h"
#include "parallel.h"
#include "places.h"
#include "prelude.h"
#include "toolchain.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void add_line_marker(struct text *text, const char *path)
{
    text_add(text, "#line 1 \"");
    for (; *path != '\0'; path++) {
        text_printf(text, "%s%c", strchr("\"\\?", *path) ? "\\" : "", *path);
    }
    text_add(text, "\"\n");
}

void units_add(struct workshop *workshop, enum role role, const char *path,
               const char *source)
{
    struct unit unit = {.role = role, .path = format("%s", path)};

    add_line_marker(&unit.source, path);
    text_printf(&unit.source, "%s\n", source);
    workshop->units = or_exit(
        realloc(workshop->units, (workshop->unit_count + 1) * sizeof unit));
    workshop->units[workshop->unit_count++] = unit;
}

void units_add_file(struct workshop *workshop, enum role role, const char *path)
{
    struct text source = load_clean(path);

    units_add(workshop, role, path, text_string(&source));
    text_free(&source);
}

/** It leaves out the stage's two folders, so that stages share their notes. */
static uint64_t survey_key(const struct workshop *workshop,
                           const struct unit *unit)
{
    struct strings folders = include_folders(workshop, unit);
    uint64_t key = digest_source(workshop, unit);

    for (size_t i = 2; i < folders.count; i++) {
        key = digest_string(key, folders.items[i]);
    }
    strings_free(&folders);
    return key;
}

/** Its includes must be known. */
static void set_key(struct workshop *workshop, struct unit *unit)
{
    uint64_t key = digest_number(
        digest_source(workshop, unit),
        headers_digest(&workshop->headers, &unit->includes.paths));

    if (unit->role != HARNESS) {
        write_prelude(workshop, unit);
    }
    unit->key = digest_text(key, &unit->prelude);
}

static bool recall_key(struct workshop *workshop, struct unit *unit)
{
    if (unit->key == 0 && includes_recall(&unit->includes, &workshop->headers,
                                          survey_key(workshop, unit))) {
        set_key(workshop, unit);
    }
    return unit->key != 0;
}

static bool is_compiled(struct workshop *workshop, struct unit *unit)
{
    char *object =
        recall_key(workshop, unit) ? cache_path(unit->key, ".o") : NULL;
    bool found = object != NULL && exists(object);

    free(object);
    return found;
}

static bool compile(struct workshop *workshop, struct unit *unit,
                    struct setback *setback)
{
    if (!recall_key(workshop, unit)) {
        if (!compiler_survey(workshop, unit, setback)) {
            return false;
        }
        includes_note(&unit->includes, &workshop->headers,
                      survey_key(workshop, unit));
        set_key(workshop, unit);
    }
    return is_compiled(workshop, unit) ||
           compiler_compile(workshop, unit, setback);
}

static struct text warnings_of(const struct unit *unit)
{
    char *log = cache_path(unit->key, ".o.log");
    struct text warnings = load_clean(log);

    free(log);
    return warnings;
}

/**
 * The learner never sees the prelude, so what the compiler `said` is clearer
 * without it. An error that only the prelude brings out is left as it is.
 */
static void say_it_plainly(struct workshop *workshop, const struct unit *unit,
                           struct text *said, bool is_error)
{
    struct unit plain = *unit;
    struct setback setback = {0};

    if (unit->role != LEARNERS || unit->prelude.length == 0 ||
        said->length == 0) {
        return;
    }
    plain.prelude = (struct text){0};
    plain.key = digest_string(unit->key, "plain");
    if (!compile(workshop, &plain, &setback)) {
        text_free(said);
        text_add(said, text_string(&setback.complaints));
    } else if (!is_error) {
        text_free(said);
        *said = warnings_of(&plain);
    }
    setback_free(&setback);
}

static bool refuse_borrowing(struct workshop *workshop, const char *borrowed,
                             const char *complaints)
{
    text_add(&workshop->verdict->summary, "it includes what it may not");
    verdict_printf(
        workshop->verdict, "Problem",
        "it includes %s%sa source file of the book's, a solution, or something "
        "else that is not among its own headers in exercises/. An answer may "
        "include headers, and must do the work itself.",
        file_name(borrowed), *borrowed != '\0' ? ", which is " : "");
    verdict_quote(workshop->verdict, "Compiler", complaints, 2);
    return false;
}

static bool explain_failure(struct workshop *workshop, const struct unit *unit,
                            struct setback *setback)
{
    bool is_answer = unit->role == LEARNERS;

    if (setback->borrowed.length > 0) {
        return refuse_borrowing(workshop, setback->borrowed.bytes, "");
    }
    say_it_plainly(workshop, unit, &setback->complaints, true);
    const char *complaints = text_string(&setback->complaints);
    /* A complaint about a header names the copy that included it. */
    bool is_about_code = strstr(complaints, unit->path) != NULL ||
                         strstr(complaints, "In file included from") != NULL;

    if (is_answer && is_about_code && is_confining() &&
        strstr(complaints, strerror(EACCES)) != NULL) {
        return refuse_borrowing(workshop, "", complaints);
    }
    if (!is_about_code || blames_machine(complaints, unit->source.bytes)) {
        return blame_tools(workshop, complaints);
    }
    return is_answer ? blame_learner(workshop, complaints)
                     : blame_book(workshop, unit->path, complaints);
}

static void note_own_files(struct verdict *verdict, const struct unit *answer)
{
    const struct strings *paths = &answer->includes.paths;

    strings_add(&verdict->own_files, answer->path);
    for (size_t i = 0; i < paths->count; i++) {
        if (is_own_file(answer->path, paths->items[i])) {
            strings_add(&verdict->own_files, paths->items[i]);
        }
    }
}

static bool compile_or_explain(struct workshop *workshop, struct unit *unit)
{
    struct setback setback = {0};
    bool compiled = compile(workshop, unit, &setback) ||
                    explain_failure(workshop, unit, &setback);

    if (compiled && unit->role <= DRIVER) {
        struct text warnings = warnings_of(unit);

        say_it_plainly(workshop, unit, &warnings, false);
        text_add(&workshop->warnings, text_string(&warnings));
        text_free(&warnings);
    }
    if (unit->role == LEARNERS) {
        note_own_files(workshop->verdict, unit);
    }
    setback_free(&setback);
    return compiled;
}

struct batch {
    struct workshop *workshop;
    size_t *missing; /* Which units are to be compiled. */
};

static void compile_one(void *context, size_t index, struct text *unused)
{
    const struct batch *batch = context;
    struct setback setback = {0};

    (void)unused;
    compile(batch->workshop, &batch->workshop->units[batch->missing[index]],
            &setback);
    setback_free(&setback);
}

/** Any that fail side by side are tried again, for the sake of the message. */
static void compile_side_by_side(struct workshop *workshop)
{
    struct batch batch = {
        workshop, or_exit(calloc(workshop->unit_count + 1, sizeof(size_t)))};
    size_t count = 0;

    for (size_t i = 0; i < workshop->unit_count; i++) {
        if (!is_compiled(workshop, &workshop->units[i])) {
            batch.missing[count++] = i;
        }
    }
    if (count > 1) {
        struct strings outputs = in_parallel(count, compile_one, &batch);

        strings_free(&outputs);
    }
    free(batch.missing);
}

bool units_compile(struct workshop *workshop)
{
    bool compiled = true;

    compile_side_by_side(workshop);
    /* The book's files first: a broken header is not the learner's fault. */
    for (int role = MEMBER; role >= LEARNERS; role--) {
        for (size_t i = 0; i < workshop->unit_count && compiled; i++) {
            struct unit *unit = &workshop->units[i];

            compiled =
                (int)unit->role != role || compile_or_explain(workshop, unit);
        }
    }
    return compiled;
}

void units_free(struct workshop *workshop)
{
    for (size_t i = 0; i < workshop->unit_count; i++) {
        struct unit *unit = &workshop->units[i];

        free(unit->path);
        text_free(&unit->source);
        includes_free(&unit->includes);
        text_free(&unit->prelude);
    }
    free(workshop->units);
}
