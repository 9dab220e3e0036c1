#include "catalog.h"

#include "exercise_card.h"
#include "lines.h"
#include "toolchain.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_NAME = 80
};

struct text exercise_file(const struct exercise *exercise, const char *file)
{
    char *path = format("%s/%s", exercise->folder, file);
    struct text text = load_clean(path);

    free(path);
    return text;
}

bool exercise_has(const struct exercise *exercise, const char *file)
{
    char *path = format("%s/%s", exercise->folder, file);
    bool found = exists(path);

    free(path);
    return found;
}

const char *exercise_puzzle(const struct exercise *exercise)
{
    static const char *const files[] = {"puzzle.js", "puzzle.mjs", "page.js",
                                        "puzzle.c", NULL};
    const char *const *file = files;

    while (*file != NULL && !exercise_has(exercise, *file)) {
        file++;
    }
    return *file;
}

/** Returns a new string: the first word after `key`, without backquotes. */
static char *word_after(const char *readme, const char *key)
{
    char *field = field_of(readme, key);
    const char *start = field + strspn(field, " `");
    char *word = format("%.*s", (int)strcspn(start, " `"), start);

    free(field);
    return word;
}

int chapter_of(const char *name)
{
    return (int)strtol(name, NULL, 10);
}

/** A step's solution is its chapter's file, which a later one may replace. */
static void place_step(struct exercise *step)
{
    char *pattern = format("[0-9][0-9]-*/%s", step->file);
    struct strings versions = {0};

    find_paths(&versions, PROJECT_FOLDER "/chapters", pattern);
    for (size_t i = 0; i < versions.count; i++) {
        char *chapter = parent_name(versions.items[i]);

        if (chapter_of(chapter) == chapter_of(step->name)) {
            bool is_replaced = i + 1 < versions.count && !stands_alone(step);

            step->solution = format("%s", versions.items[i]);
            step->stage = format("%s", is_replaced ? chapter : FINAL_STAGE);
        }
        free(chapter);
    }
    strings_free(&versions);
    free(pattern);
}

/** `book` is the folder whose checkers and solutions count. */
static struct exercise read_exercise(const char *book, const char *name)
{
    struct exercise exercise = {.name = format("%s", name),
                                .folder =
                                    format("%s/exercises/%s", book, name)};
    struct text readme = exercise_file(&exercise, "README.md");

    exercise.readme = format("%s", text_string(&readme));
    text_free(&readme);

    const char *title = exercise.readme + strspn(exercise.readme, "# ");

    exercise.title = or_exit(strndup(title, strcspn(title, "\n")));
    exercise.kind = word_after(exercise.readme, "- Kind: ");
    exercise.difficulty = word_after(exercise.readme, "- Difficulty: ");
    exercise.time = field_of(exercise.readme, "- Time: ");
    exercise.is_question = strcmp(exercise.kind, "predict") == 0;
    exercise.is_incident = strcmp(exercise.kind, "incident") == 0;
    exercise.is_step = strcmp(exercise.kind, "build") == 0;
    if (exercise.is_step) {
        exercise.file = word_after(exercise.readme, "- File: ");
        exercise.reasoning = format("%s/solutions/%s/README.md", book, name);
        place_step(&exercise);
    } else {
        exercise.file = format("%s", exercise.is_question   ? "answer.txt"
                                     : exercise.is_incident ? "exercise.js"
                                                            : "exercise.c");
    }
    if (exercise.solution == NULL) {
        exercise.solution =
            format("%s/solutions/%s/%s", book, name, exercise.file);
        exercise.stage = format(FINAL_STAGE);
    }
    exercise.path = format("exercises/%s/%s", name, exercise.file);
    return exercise;
}

/** Goes by the number alone, so that renaming a folder changes nothing. */
static struct exercise read_trusted(const char *name)
{
    char *pattern = format("%.*s-*/README.md", NUMBER_LENGTH, name);
    struct strings own = {0};

    find_paths(&own, PROJECT_FOLDER "/exercises", pattern);
    char *own_name = own.count > 0 ? parent_name(own.items[0]) : NULL;
    struct exercise exercise = own_name != NULL
                                   ? read_exercise(PROJECT_FOLDER, own_name)
                                   : read_exercise(".", name);

    free(exercise.path);
    exercise.path = format("exercises/%s/%s", name, exercise.file);
    free(own_name);
    strings_free(&own);
    free(pattern);
    return exercise;
}

static bool is_exercise(const char *name)
{
    char *readme = format("exercises/%s/README.md", name);
    bool found =
        fnmatch("[0-9][0-9]-[0-9a-z]-*", name, 0) == 0 && exists(readme);

    free(readme);
    return found;
}

void catalog_open(struct catalog *catalog, enum keys keys)
{
    bool is_elsewhere = keys == BOOKS_KEYS && getenv("LOOPBOOK_ROOT") != NULL;
    struct strings names = {0};

    list_exercises(&names, ".", "");
    *catalog = (struct catalog){
        .exercises = or_exit(calloc(names.count + 1, sizeof(struct exercise)))};
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];

        if (is_exercise(name)) {
            catalog->exercises[catalog->count++] =
                is_elsewhere ? read_trusted(name) : read_exercise(".", name);
        }
    }
    strings_free(&names);
    if (catalog->count == 0) {
        const char *root = getenv("LOOPBOOK_ROOT");

        fprintf(stderr, "There are no exercises in %s/exercises\n",
                root != NULL ? root : PROJECT_FOLDER);
        exit(2);
    }
}

void catalog_close(struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++) {
        struct exercise *each = &catalog->exercises[i];
        char *fields[] = {each->name,       each->title,     each->kind,
                          each->difficulty, each->time,      each->readme,
                          each->folder,     each->file,      each->path,
                          each->solution,   each->reasoning, each->stage};

        for (size_t j = 0; j < sizeof fields / sizeof *fields; j++) {
            free(fields[j]);
        }
    }
    free(catalog->exercises);
}

static int least(int a, int b)
{
    return a < b ? a : b;
}

/** Counts the edits that turn `typed` into some stretch of `name`. */
static int distance(const char *typed, const char *name)
{
    size_t length = strnlen(name, LONGEST_NAME);
    int row[LONGEST_NAME + 1] = {0};

    for (; *typed != '\0'; typed++) {
        int diagonal = row[0]++;

        for (size_t i = 1; i <= length; i++) {
            int replaced = diagonal + (*typed != name[i - 1]);

            diagonal = row[i];
            row[i] = least(replaced, least(row[i], row[i - 1]) + 1);
        }
    }
    for (size_t i = 1; i <= length; i++) {
        row[0] = least(row[0], row[i]);
    }
    return row[0];
}

static const char *nearest_name(const struct catalog *catalog,
                                const char *typed)
{
    const char *nearest = catalog->exercises[0].name;

    for (size_t i = 1; i < catalog->count; i++) {
        const char *name = catalog->exercises[i].name;

        if (distance(typed, name) < distance(typed, nearest)) {
            nearest = name;
        }
    }
    return nearest;
}

/** Turns a path into its folder's name, and 4-1 into 04-1. */
static char *tidy_name(const char *typed)
{
    const char *folder;

    while ((folder = strstr(typed, "exercises/")) != NULL) {
        typed = folder + strlen("exercises/");
    }
    bool lacks_zero = typed[0] != '\0' && typed[1] == '-';

    return format("%s%.*s", lacks_zero ? "0" : "", (int)strcspn(typed, "/"),
                  typed);
}

const struct exercise *catalog_find(const struct catalog *catalog,
                                    const char *name)
{
    char *prefix = tidy_name(name);
    const struct exercise *found = NULL;
    struct text matches = {0};
    int count = 0;

    for (size_t i = 0; i < catalog->count; i++) {
        if (!strncasecmp(catalog->exercises[i].name, prefix, strlen(prefix))) {
            found = &catalog->exercises[i];
            text_printf(&matches, "  %s\n", found->name);
            count++;
        }
    }
    if (count == 0) {
        fprintf(stderr, "No exercise is called '%s'. Did you mean %s?\n", name,
                nearest_name(catalog, prefix));
    } else if (count > 1) {
        fprintf(stderr, "'%s' could mean any of these:\n%s", name,
                matches.bytes);
    }
    text_free(&matches);
    free(prefix);
    return count == 1 ? found : NULL;
}
