/* The commands for whoever writes exercises. */
#include "cross_examine.h"
#include "incidents.h"
#include "lines.h"
#include "mutate.h"
#include "programs.h"
#include "prove.h"
#include "shipped.h"
#include "variants.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: author write [NAME...]   write stubs, keys and the ends of "
    "READMEs\n"
    "       author fresh [NAME...]   check that write would change nothing\n"
    "       author prove [NAME...]   right answers pass; stubs and wrong ones "
    "fail\n"
    "       author brief [NAME...]   the same, for solutions and stubs alone\n"
    "       author witness [STEP...] the same, for witnesses alone\n"
    "       author mutate [NAME...]  list the small mistakes that still pass\n"
    "       author node NODE NAME    NODE agrees with a key, or an incident's "
    "verdicts\n"
    "       author record            print the stubs' lines for a release\n"
    "       author prepare           compile the book's side of grading\n";

static const char generated[] =
    "<!-- The rest is written by `author write`. -->";

static void add_checks(struct text *readme, const struct exercise *incident)
{
    struct strings checks = incident_checks(incident);

    text_add(readme, "## What is tried, in every order\n\n");
    for (size_t i = 0; i < checks.count; i++) {
        text_printf(readme, "- %s\n", checks.items[i]);
    }
    strings_free(&checks);
}

static void add_listing(struct text *readme, const struct exercise *exercise)
{
    const char *puzzle = exercise->is_question ? exercise_puzzle(exercise) : 0;
    struct text shown =
        exercise_file(exercise, puzzle ? puzzle : "expected.txt");
    const char *language = !puzzle ? "text" : strstr(puzzle, "js") ? "js" : "c";

    text_printf(readme, "## %s\n\n```%s\n%s```\n",
                puzzle ? "The puzzle" : "Expected output", language,
                text_string(&shown));
    text_free(&shown);
}

/** Returns the README, ending with the puzzle, the output or the checks. */
static struct text whole_readme(const struct exercise *exercise)
{
    const char *end = strstr(exercise->readme, generated);
    size_t length = end != NULL ? (size_t)(end - exercise->readme)
                                : strlen(exercise->readme);
    struct text readme = {0};

    while (length > 0 && exercise->readme[length - 1] == '\n') {
        length--;
    }
    text_printf(&readme, "%.*s\n\n%s\n\n", (int)length, exercise->readme,
                generated);
    (exercise->is_incident ? add_checks : add_listing)(&readme, exercise);
    return readme;
}

static int write_spare(const struct exercise *exercise)
{
    if (spare_name(exercise) == NULL) {
        return 0;
    }
    char *path = format("%s/%s", exercise->folder, spare_name(exercise));
    struct text spare = spare_contents(exercise);
    int error = text_save(&spare, path);

    text_free(&spare);
    free(path);
    return error;
}

static bool has_fresh_spare(const struct exercise *exercise)
{
    if (spare_name(exercise) == NULL) {
        return true;
    }
    struct text saved = exercise_file(exercise, spare_name(exercise));
    struct text spare = spare_contents(exercise);
    bool fresh = strcmp(text_string(&saved), text_string(&spare)) == 0;

    text_free(&spare);
    text_free(&saved);
    return fresh;
}

static bool write_files(const struct exercise *exercise)
{
    char *path = format("exercises/%s/README.md", exercise->name);
    struct text readme = whole_readme(exercise);
    struct text backup = {0};
    struct variant stub;

    variant_derive(&stub, exercise, 0);
    const char *problem = stub.problem.bytes;

    if (problem == NULL) {
        int error = replace_with_backup(exercise, &stub.source, &backup);

        error = error < 0 ? error : text_save(&readme, path);
        error = error < 0 ? error : write_spare(exercise);
        problem = error < 0 ? strerror(-error) : NULL;
    }
    if (problem != NULL) {
        fprintf(stderr, "%s: %s\n", exercise->name, problem);
    } else if (backup.length > 0) {
        printf("The old file is now %s\n", backup.bytes);
    }
    variant_free(&stub);
    text_free(&backup);
    text_free(&readme);
    free(path);
    return problem == NULL;
}

static bool is_fresh(const struct exercise *exercise)
{
    struct text readme = whole_readme(exercise);
    struct text shipped = load_clean(exercise->path);
    struct variant stub;

    variant_derive(&stub, exercise, 0);
    bool fresh = stub.problem.length == 0 && has_fresh_spare(exercise) &&
                 strcmp(readme.bytes, exercise->readme) == 0 &&
                 strcmp(text_string(&stub.source), text_string(&shipped)) == 0;

    if (!fresh) {
        printf("Stale: run `author write %s`\n", exercise->name);
    }
    variant_free(&stub);
    text_free(&shipped);
    text_free(&readme);
    return fresh;
}

static bool print_record(const struct exercise *exercise)
{
    struct text stub = load_clean(exercise->path);
    char *record = stub_record(exercise, &stub);

    fputs(record, stdout);
    free(record);
    text_free(&stub);
    return true;
}

typedef bool action(const struct exercise *exercise);

static bool for_each(const struct catalog *catalog, char **names, action *act)
{
    bool succeeded = true;

    for (size_t i = 0; *names == NULL && i < catalog->count; i++) {
        succeeded &= act(&catalog->exercises[i]);
    }
    for (; *names != NULL; names++) {
        const struct exercise *exercise = catalog_find(catalog, *names);

        succeeded &= exercise != NULL && act(exercise);
    }
    return succeeded;
}

static bool ask_node(const struct catalog *catalog, const char *node,
                     const char *name)
{
    const struct exercise *exercise = catalog_find(catalog, name);

    if (strstr(node, "-NOTFOUND") != NULL || *node == '\0') {
        puts("Skipped: Node is not installed.");
        return true;
    }
    return exercise != NULL && prove_on_node(exercise, node);
}

static bool prepare_stage(const char *stage)
{
    struct verdict verdict = {0};
    struct workshop workshop;
    bool prepared =
        workshop_open(&workshop, stage, &verdict) && build_ahead(&workshop);

    fputs(text_string(&verdict.body), stderr);
    workshop_close(&workshop);
    verdict_free(&verdict);
    return prepared;
}

static action *find_action(const char *word)
{
    static const struct {
        const char *word;
        action *act;
    } actions[] = {{"write", write_files},   {"fresh", is_fresh},
                   {"record", print_record}, {"prove", prove},
                   {"brief", prove_briefly}, {"witness", cross_examine},
                   {"mutate", mutate}};

    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        if (strcmp(word, actions[i].word) == 0) {
            return actions[i].act;
        }
    }
    return NULL;
}

int main(int argc, char **argv)
{
    const char *command = argc > 1 ? argv[1] : "";
    action *act = find_action(command);
    bool is_node = strcmp(command, "node") == 0 && argc == 4;
    struct catalog catalog;

    if (act == NULL && !is_node && strcmp(command, "prepare") != 0) {
        bool asked = strcmp(command, "--help") == 0;

        fputs(usage, asked ? stdout : stderr);
        return asked ? 0 : 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    enter_root(argv[0]);
    catalog_open(&catalog, ROOTS_KEYS);
    bool succeeded = act != NULL ? for_each(&catalog, argv + 2, act)
                     : is_node   ? ask_node(&catalog, argv[2], argv[3])
                                 : prepare_stage(FINAL_STAGE);

    catalog_close(&catalog);
    return succeeded ? 0 : 1;
}
