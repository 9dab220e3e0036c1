#include "catalog.h"

#include "lines.h"
#include "toolchain.h"

#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LONGEST_NAME = 80
};

struct text load_clean(const char *path)
{
    struct text text = {0};

    text_load(&text, path);
    text_normalize(&text);
    return text;
}

struct text exercise_file(const struct exercise *exercise, const char *file)
{
    char *path = format("exercises/%s/%s", exercise->name, file);
    struct text text = load_clean(path);

    free(path);
    return text;
}

bool exercise_has(const struct exercise *exercise, const char *file)
{
    char *path = format("exercises/%s/%s", exercise->name, file);
    bool exists = access(path, F_OK) == 0;

    free(path);
    return exists;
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

char *state_path(const char *name, const char *suffix)
{
    const char *folder =
        getenv("LOOPBOOK_ROOT") != NULL ? ".learn" : BUILD_FOLDER "/learn";

    mkdir(folder, 0777);
    return format("%s/%s%s", folder, name, suffix);
}

static struct exercise read_exercise(const char *folder)
{
    const char *name = folder + strlen("exercises/");
    struct exercise exercise = {.name =
                                    or_exit(strndup(name, strcspn(name, "/")))};
    struct text readme = exercise_file(&exercise, "README.md");

    exercise.readme = format("%s", text_string(&readme));
    text_free(&readme);

    const char *title = exercise.readme + strspn(exercise.readme, "# ");

    exercise.title = or_exit(strndup(title, strcspn(title, "\n")));
    exercise.kind = field_of(exercise.readme, "- Kind: ");
    exercise.is_question = strcmp(exercise.kind, "predict") == 0;

    const char *file = exercise.is_question ? "answer.txt" : "exercise.c";

    exercise.path = format("exercises/%s/%s", exercise.name, file);
    exercise.solution = format("solutions/%s/%s", exercise.name, file);
    return exercise;
}

void catalog_open(struct catalog *catalog)
{
    const char *root = getenv("LOOPBOOK_ROOT");
    glob_t found;

    root = root != NULL ? root : PROJECT_FOLDER;
    if (chdir(root) != 0) {
        fprintf(stderr, "Cannot enter %s: %s\n", root, strerror(errno));
        exit(2);
    }
    if (glob("exercises/[0-9][0-9]-[0-9]-*/README.md", 0, NULL, &found) != 0) {
        fprintf(stderr, "There are no exercises in %s/exercises\n", root);
        exit(2);
    }
    catalog->count = found.gl_pathc;
    catalog->exercises =
        or_exit(calloc(catalog->count, sizeof *catalog->exercises));
    for (size_t i = 0; i < catalog->count; i++) {
        catalog->exercises[i] = read_exercise(found.gl_pathv[i]);
    }
    globfree(&found);
}

void catalog_close(struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++) {
        struct exercise *exercise = &catalog->exercises[i];

        free(exercise->name);
        free(exercise->title);
        free(exercise->kind);
        free(exercise->readme);
        free(exercise->path);
        free(exercise->solution);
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
