#include "mutate.h"

#include "edits.h"
#include "grade.h"
#include "lines.h"
#include "shipped.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each is tried wherever its first half occurs. */
static const char *const mistakes[][2] = {
    {" < ", " <= "},      {" <= ", " < "},     {" > ", " >= "},
    {" >= ", " > "},      {" == ", " != "},    {" != ", " == "},
    {" && ", " || "},     {" || ", " && "},    {" + ", " - "},
    {" - ", " + "},       {" += ", " -= "},    {" -= ", " += "},
    {" |= ", " = "},      {"true", "false"},   {"false", "true"},
    {"(!", "("},          {"while (", "if ("}, {"if (", "if (0 && "},
    {"if (", "if (1 || "}};

struct trial {
    const struct exercise *exercise;
    const char *solution;
    const char *stub;
    int caught, survived;
};

static int line_number(const char *source, const char *at)
{
    int number = 1;

    for (; source < at; source++) {
        number += *source == '\n';
    }
    return number;
}

/** Grades the solution with `inserted` in place of a part of one line. */
static void try_mutant(struct trial *trial, const char *line, const char *start,
                       const char *end, const char *inserted)
{
    const char *solution = trial->solution;
    char *mutant =
        format("%.*s%s%s", (int)(start - solution), solution, inserted, end);
    struct verdict verdict = grade_code(trial->exercise, mutant, WITH_LEAKS);
    const char *changed = mutant + (line - solution);

    if (verdict.passed) {
        printf("%s:%d still passes\n  - %.*s\n  + %.*s\n",
               trial->exercise->file, line_number(solution, line),
               (int)strcspn(line, "\n"), line, (int)strcspn(changed, "\n"),
               changed);
    }
    trial->survived += verdict.passed;
    trial->caught += verdict.ran && !verdict.passed;
    verdict_free(&verdict);
    free(mutant);
}

/** A declaration has a second word, and without it nothing would compile. */
static bool is_removable(const char *line, const char *end)
{
    const char *next = skip_token(line);

    return end[-1] == ';' && *line != '}' &&
           (token_is(line, "return")
                ? *next == ';'
                : *next != ' ' || !(is_word(next[1]) || next[1] == '*'));
}

static void mutate_line(struct trial *trial, const char *line, const char *end)
{
    if (is_removable(line, end)) {
        try_mutant(trial, line, line, end, "");
    }
    for (const char *at = line; at < end; at = skip_token(at)) {
        for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
            const char *rest = after_prefix(at, mistakes[i][0]);

            if (rest != NULL) {
                try_mutant(trial, line, at, rest, mistakes[i][1]);
            }
        }
    }
}

/** Returns a new string: the stub's version of a definition, if it has one. */
static char *given_part(const char *stub, const struct symbol *symbol)
{
    char *name = format("%.*s", (int)symbol->length, symbol->name);
    struct symbol given;
    char *part =
        find_function(stub, name, &given)
            ? format("%.*s", (int)(given.end - given.start), given.start)
            : format("%s", "");

    free(name);
    return part;
}

static void mutate_function(void *context, const struct symbol *symbol)
{
    struct trial *trial = context;

    if (!symbol->has_body || !symbol->is_function) {
        return;
    }
    char *given = given_part(trial->stub, symbol);

    for (const char *at = symbol->body; at < symbol->end; at = skip_token(at)) {
        if (!starts_with(at, "\n ")) {
            continue;
        }
        const char *line = at + strspn(at, "\n ");
        const char *end = line + strcspn(line, "\n");
        char *whole = format("%.*s", (int)(end - at + 1), at);

        if (!is_comment(line) && strstr(given, whole) == NULL) {
            mutate_line(trial, line, end);
        }
        free(whole);
    }
    free(given);
}

bool mutate(const struct exercise *exercise)
{
    if (exercise->is_question || exercise->is_incident) {
        return true;
    }
    struct text solution = load_clean(exercise->solution);
    struct text stub = shipped_stub(exercise);
    struct trial trial = {exercise, text_string(&solution), text_string(&stub),
                          0, 0};
    struct verdict verdict = grade(exercise, &solution);
    bool passes = verdict.passed;

    if (passes) {
        visit_symbols(trial.solution, mutate_function, &trial);
        printf("%s: %d mutants fail, and %d still pass\n", exercise->name,
               trial.caught, trial.survived);
    } else {
        printf("%s: the solution itself does not pass\n", exercise->name);
    }
    verdict_free(&verdict);
    text_free(&stub);
    text_free(&solution);
    return passes;
}
