#include "scenarios.h"

#include "build_tools.h"
#include "digest.h"
#include "grade.h"
#include "incidents.h"
#include "lines.h"
#include "programs.h"
#include "shipped.h"

#include <stdlib.h>
#include <string.h>

/** The harness gives each function's distance from its own main(). */
static bool name_functions(struct workshop *workshop, const char *distances,
                           struct text *names)
{
    struct linker_symbols symbols;
    struct lines lines = {.rest = distances};
    bool listed = list_symbols(workshop, workshop->program, &symbols);
    unsigned long long origin = 0;

    for (size_t i = 0; i < symbols.count; i++) {
        if (strcmp(symbols.items[i].name, "main") == 0) {
            origin = symbols.items[i].address;
        }
    }
    for (const char *line; (line = next_line(&lines)) != NULL;) {
        unsigned long long address = origin + strtoll(line, NULL, 10);
        const char *name = "main";

        for (size_t i = 0; i < symbols.count; i++) {
            if (symbols.items[i].address == address) {
                name = symbols.items[i].name;
            }
        }
        text_printf(names, "%s\n", name);
    }
    linker_symbols_free(&symbols);
    return listed;
}

static bool ask_harness(const struct exercise *exercise, struct text *names)
{
    struct text stub = shipped_stub(exercise);
    struct verdict verdict = {0};
    struct workshop workshop;
    struct child child = {0};
    bool listed =
        workshop_open(&workshop, exercise->stage, &verdict) &&
        build_attempt(&workshop, exercise, text_string(&stub)) &&
        workshop_run(&workshop, &child, (const char *[]){"--list", NULL},
                     MEMORY_ERRORS) &&
        child_succeeded(&child) &&
        name_functions(&workshop, text_string(&child.output), names);

    child_free(&child);
    workshop_close(&workshop);
    verdict_free(&verdict);
    text_free(&stub);
    return listed;
}

struct strings list_scenarios(const struct exercise *exercise)
{
    if (exercise->is_incident) {
        return incident_checks(exercise);
    }
    struct text checker = exercise_file(exercise, "checker.c");
    char *note =
        cache_path(digest_text(digest_toolchain(), &checker), ".scenarios");
    struct text lines = {0};
    struct strings names = {0};

    if (checker.length > 0 && text_load(&lines, note) < 0 &&
        ask_harness(exercise, &lines)) {
        text_save(&lines, note);
    }
    strings_split(&names, text_string(&lines), "\n");
    text_free(&lines);
    free(note);
    text_free(&checker);
    return names;
}

static int example_of_solution(const struct exercise *exercise)
{
    struct text solution = load_clean(exercise->solution);
    struct verdict verdict =
        grade_code(exercise, text_string(&solution), MEMORY_ERRORS);
    int number = verdict.example > 0 ? verdict.example : 1;

    verdict_free(&verdict);
    text_free(&solution);
    return number;
}

int example_scenario(const struct exercise *exercise)
{
    struct strings names = list_scenarios(exercise);
    int number = 0;

    for (size_t i = 0; i < names.count; i++) {
        number = strcmp(names.items[i], "example") == 0 ? (int)i + 1 : number;
    }
    strings_free(&names);
    return number > 0 || exercise->is_question ? number
                                               : example_of_solution(exercise);
}
