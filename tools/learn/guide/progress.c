#include "progress.h"

#include "grade.h"
#include "lines.h"
#include "terminal.h"
#include "toolchain.h"
#include "variants.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/** FNV-1a. Frees the text. */
static uint64_t digest(struct text *text)
{
    uint64_t hash = 14695981039346656037U;

    for (size_t i = 0; i < text->length; i++) {
        hash = (hash ^ (unsigned char)text->bytes[i]) * 1099511628211U;
    }
    text_free(text);
    return hash;
}

uint64_t file_fingerprint(const char *path)
{
    struct text text = {0};
    int error = text_load(&text, path);
    uint64_t hash = digest(&text);

    return error < 0 ? 0 : hash;
}

static void add_time_stamp(struct text *all, const char *path)
{
    struct stat status = {0};

    stat(path, &status);
    text_printf(all, " %jd.%ld", (intmax_t)status.st_mtim.tv_sec,
                status.st_mtim.tv_nsec);
}

/** An edit to a chapter's header takes effect at once, with no build. */
static void add_header_stamps(struct text *all)
{
    struct dirent **entries = NULL;
    int count = scandir(HEADER_FOLDER, &entries, NULL, alphasort);

    for (int i = 0; i < count; i++) {
        char *path = format("%s/%s", HEADER_FOLDER, entries[i]->d_name);

        if (strcmp(path + strlen(path) - strlen(".h"), ".h") == 0) {
            add_time_stamp(all, path);
        }
        free(path);
        free(entries[i]);
    }
    free(entries);
}

/** Covers all that a verdict depends on, so that a stale one is never used. */
static uint64_t grading_fingerprint(const struct exercise *exercise,
                                    const struct text *attempt)
{
    const char *files[] = {"checker.c", "exercise.h", "expected.txt"};
    struct text all = load_clean(exercise->solution);

    text_append(&all, text_string(attempt), attempt->length);
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        struct text file = exercise_file(exercise, files[i]);

        text_printf(&all, " %" PRIx64, digest(&file));
    }
    add_time_stamp(&all, LIBRARY_ARCHIVE);
    add_time_stamp(&all, HARNESS_ARCHIVE);
    add_header_stamps(&all);
    return digest(&all);
}

static struct text recall(const struct exercise *exercise, const char *suffix)
{
    char *path = state_path(exercise->name, suffix);
    struct text text = load_clean(path);

    free(path);
    return text;
}

/** Frees the text. A failure to store it costs only time. */
static void remember(const struct exercise *exercise, const char *suffix,
                     struct text *text)
{
    char *path = state_path(exercise->name, suffix);

    (void)text_save(text, path);
    text_free(text);
    free(path);
}

static bool is_stub(const struct exercise *exercise, const struct text *attempt)
{
    struct variant stub;

    variant_derive(&stub, exercise, 0);
    bool same = strcmp(text_string(&stub.source), text_string(attempt)) == 0;

    variant_free(&stub);
    return same;
}

enum standing known_standing(const struct exercise *exercise)
{
    struct text attempt = load_clean(exercise->path);
    struct text record = recall(exercise, ".verdict");
    char *word = NULL;
    uint64_t fingerprint = strtoull(text_string(&record), &word, 16);
    enum standing standing = UNGRADED;

    if (is_stub(exercise, &attempt)) {
        standing = UNTOUCHED;
    } else if (fingerprint == grading_fingerprint(exercise, &attempt)) {
        standing = strcmp(word, " pass\n") == 0 ? SOLVED : FAILING;
    }
    text_free(&record);
    text_free(&attempt);
    return standing;
}

static struct verdict grade_tidily(const struct exercise *exercise,
                                   const struct text *attempt)
{
    hold_interrupts();
    struct verdict verdict = grade(exercise, attempt);

    release_interrupts();
    return verdict;
}

static struct verdict grade_and_remember(const struct exercise *exercise,
                                         const struct text *attempt)
{
    uint64_t fingerprint = grading_fingerprint(exercise, attempt);
    struct verdict verdict = grade_tidily(exercise, attempt);
    struct text record = {0};

    if (!verdict.inconclusive) {
        text_printf(&record, "%" PRIx64 " %s\n", fingerprint,
                    verdict.passed ? "pass" : "fail");
        remember(exercise, ".verdict", &record);
    }
    return verdict;
}

struct verdict grade_saved_file(const struct exercise *exercise)
{
    struct text attempt = {0};
    struct verdict verdict = {0};
    int error = text_load(&attempt, exercise->path);

    text_normalize(&attempt);
    if (error == 0) {
        verdict = grade_and_remember(exercise, &attempt);
    } else {
        char *problem =
            format("%s; `learn reset` writes a new file", strerror(-error));

        text_add(&verdict.summary, "it cannot be read");
        verdict_say(&verdict, "Problem", problem);
        free(problem);
    }
    text_free(&attempt);
    return verdict;
}

/** Only a pass is remembered: a failure might be a passing stall. */
static bool fails_afresh(const struct exercise *exercise,
                         const struct text *solution, uint64_t fingerprint)
{
    struct verdict verdict = grade_tidily(exercise, solution);
    bool fails = !verdict.passed && !verdict.inconclusive;
    struct text record = {0};

    if (verdict.passed) {
        text_printf(&record, "%" PRIx64 "\n", fingerprint);
        remember(exercise, ".sound", &record);
    }
    verdict_free(&verdict);
    return fails;
}

bool solution_fails(const struct exercise *exercise)
{
    struct text solution = load_clean(exercise->solution);
    struct text record = recall(exercise, ".sound");
    uint64_t fingerprint = grading_fingerprint(exercise, &solution);
    bool fails = !exercise->is_question && solution.length > 0 &&
                 strtoull(text_string(&record), NULL, 16) != fingerprint &&
                 fails_afresh(exercise, &solution, fingerprint);

    text_free(&record);
    text_free(&solution);
    return fails;
}

enum standing standing_of(const struct exercise *exercise)
{
    enum standing standing = known_standing(exercise);

    if (standing == UNGRADED) {
        struct verdict verdict = grade_saved_file(exercise);

        standing = verdict.passed ? SOLVED : FAILING;
        verdict_free(&verdict);
    }
    return standing;
}

size_t count_solved(const struct catalog *catalog)
{
    size_t solved = 0;

    for (size_t i = 0; i < catalog->count; i++) {
        solved += standing_of(&catalog->exercises[i]) == SOLVED;
    }
    return solved;
}

const struct exercise *next_unsolved(const struct catalog *catalog,
                                     const struct exercise *previous)
{
    size_t start = previous ? (size_t)(previous - catalog->exercises) + 1 : 0;

    for (size_t i = 0; i < catalog->count; i++) {
        const struct exercise *exercise =
            &catalog->exercises[(start + i) % catalog->count];

        if (standing_of(exercise) != SOLVED) {
            return exercise;
        }
    }
    return NULL;
}

int hints_taken(const struct exercise *exercise)
{
    struct text record = recall(exercise, ".hints");
    int count = (int)strtol(text_string(&record), NULL, 10);

    text_free(&record);
    return count;
}

void set_hints_taken(const struct exercise *exercise, int count)
{
    struct text record = {0};

    text_printf(&record, "%d\n", count);
    remember(exercise, ".hints", &record);
}
