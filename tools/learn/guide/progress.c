#include "progress.h"

#include "confinement.h"
#include "digest.h"
#include "grade.h"
#include "incidents.h"
#include "lines.h"
#include "parallel.h"
#include "shipped.h"
#include "terminal.h"
#include "toolchain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

/* Of the chapters and the grader. It is read again before each grading. */
static uint64_t book_digest;

static uint64_t digest_files(uint64_t digest, const char *folder,
                             const char *pattern)
{
    struct strings paths = {0};

    find_paths(&paths, folder, pattern);
    for (size_t i = 0; i < paths.count; i++) {
        digest = digest_number(digest, digest_file(paths.items[i]));
    }
    strings_free(&paths);
    return digest;
}

static void read_book(void)
{
    uint64_t digest = digest_toolchain();

    digest = digest_files(digest, PROJECT_FOLDER, "chapters/*/*.[ch]");
    digest = digest_files(digest, CHECKER_FOLDER, "*.[ch]");
    book_digest = digest_files(digest, CHECKER_FOLDER, "../grader/*.c");
}

/** Covers all that a pass depends on, so that a stale one is never used. */
static uint64_t pass_key(const struct exercise *exercise,
                         const struct text *attempt)
{
    if (book_digest == 0) {
        read_book();
    }
    char *own_headers = format("%s/*.h", exercise->name);
    uint64_t key = digest_string(book_digest, exercise->name);

    key = digest_number(key, attempt->length);
    key = digest_string(key, text_string(attempt));
    key = digest_number(key, digest_file(exercise->solution));
    key = digest_files(key, exercise->folder, "checker.*");
    key = digest_files(key, exercise->folder, "*.h");
    key = digest_files(key, exercise->folder, "frame.c.in");
    key = digest_files(key, exercise->folder, "expected.txt");
    key = digest_files(key, exercise->folder, "key.txt");
    key = digest_files(key, "exercises", own_headers);
    if (exercise->is_incident) {
        key = digest_number(key, digest_file(INCIDENT_PROGRAM));
    }
    free(own_headers);
    return key;
}

/** Learners share the cache, but each must be told of their own first pass. */
static uint64_t verdict_key(const struct exercise *exercise,
                            const struct text *attempt)
{
    char *root = realpath(".", NULL);
    uint64_t key =
        digest_string(pass_key(exercise, attempt), root != NULL ? root : "");

    free(root);
    return key;
}

/** The learner's headers, wherever they lie, are noted at each grading. */
static uint64_t with_own_files(uint64_t key)
{
    char *note = cache_path(key, ".own");
    struct text paths = load_clean(note);
    struct lines lines = {.rest = text_string(&paths)};

    for (const char *path; (path = next_line(&lines)) != NULL;) {
        key = digest_number(key, digest_file(path));
    }
    text_free(&paths);
    free(note);
    return key;
}

static bool note_own_files(uint64_t key, const struct strings *files)
{
    char *note = cache_path(key, ".own");
    struct text paths = {0};

    /* The first is the answer, which is in the key already. */
    for (size_t i = 1; i < files->count; i++) {
        text_printf(&paths, "%s\n", files->items[i]);
    }
    bool noted = paths.length == 0 || text_save(&paths, note) == 0;

    text_free(&paths);
    free(note);
    return noted;
}

/** A failure may also depend on what a program is allowed to use. */
static uint64_t under_limits(uint64_t key)
{
    const int resources[] = {RLIMIT_AS,     RLIMIT_CPU,   RLIMIT_DATA,
                             RLIMIT_NOFILE, RLIMIT_FSIZE, RLIMIT_STACK};

    for (size_t i = 0; i < sizeof resources / sizeof *resources; i++) {
        struct rlimit limit = {0};

        getrlimit(resources[i], &limit);
        key = digest_number(key, limit.rlim_cur);
    }
    return digest_number(key, is_confining());
}

static bool is_noted(uint64_t key, const char *suffix)
{
    char *path = cache_path(key, suffix);
    bool found = exists(path);

    free(path);
    return found;
}

/** A failure to store it costs only time. */
static void set_note(uint64_t key, const char *suffix, bool holds)
{
    char *path = cache_path(key, suffix);

    (void)(holds ? save_string("", path) : remove(path));
    free(path);
}

enum standing known_standing(const struct exercise *exercise)
{
    struct text attempt = load_clean(exercise->path);
    enum standing standing = UNTOUCHED;

    if (!is_untouched(exercise, &attempt)) {
        uint64_t key = with_own_files(verdict_key(exercise, &attempt));

        standing = is_noted(key, ".pass")                 ? SOLVED
                   : is_noted(under_limits(key), ".fail") ? FAILING
                                                          : UNGRADED;
    }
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

/** A failure is the learner's only if the book's own solution passes. */
static void doubt_failure(const struct exercise *exercise,
                          struct verdict *verdict)
{
    struct text solution = load_clean(exercise->solution);
    uint64_t key = under_limits(pass_key(exercise, &solution));

    if (solution.length > 0 && !is_noted(key, ".sound")) {
        struct verdict control = grade_tidily(exercise, &solution);

        set_note(key, ".sound", control.passed);
        if (!control.passed) {
            verdict_abstain(
                verdict,
                "the book's own solution fails too, so your file may be right. "
                "If `git status` shows changes to chapters/ or to this "
                "exercise's other files, put those back. If not, this machine "
                "is at fault. The solution's failure follows.");
            text_add(&verdict->body, text_string(&control.body));
        }
        verdict_free(&control);
    }
    text_free(&solution);
}

struct verdict grade_fairly(const struct exercise *exercise,
                            const struct text *attempt)
{
    struct verdict verdict = grade_tidily(exercise, attempt);

    bool fails = !verdict.passed && !verdict.inconclusive;

    /* A stub is meant to fail its checks. */
    if (fails && !exercise->is_question &&
        !(verdict.ran && is_untouched(exercise, attempt))) {
        doubt_failure(exercise, &verdict);
    }
    return verdict;
}

static struct verdict grade_and_remember(const struct exercise *exercise,
                                         const struct text *attempt)
{
    read_book();
    uint64_t key = verdict_key(exercise, attempt);
    struct verdict verdict = grade_fairly(exercise, attempt);

    if (!verdict.inconclusive && note_own_files(key, &verdict.own_files)) {
        key = with_own_files(key);
        set_note(key, ".pass", verdict.passed);
        set_note(under_limits(key), ".fail", !verdict.passed);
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
        text_add(&verdict.summary, "it cannot be read");
        verdict_printf(&verdict, "Problem",
                       "%s; `learn reset` writes a new file", strerror(-error));
    }
    text_free(&attempt);
    return verdict;
}

enum standing standing_of(const struct exercise *exercise)
{
    enum standing standing = known_standing(exercise);

    if (standing == UNGRADED) {
        struct verdict verdict = grade_saved_file(exercise);

        standing = verdict.passed         ? SOLVED
                   : verdict.inconclusive ? UNGRADED
                                          : FAILING;
        verdict_free(&verdict);
    }
    return standing;
}

static void grade_one_of(void *exercises, size_t index, struct text *unused)
{
    (void)unused;
    standing_of(&((const struct exercise *)exercises)[index]);
}

void grade_changed(const struct catalog *catalog, bool steps_alone)
{
    struct exercise *changed = or_exit(calloc(catalog->count, sizeof *changed));
    size_t count = 0;

    for (size_t i = 0; i < catalog->count; i++) {
        const struct exercise *exercise = &catalog->exercises[i];

        if ((exercise->is_step || !steps_alone) &&
            known_standing(exercise) == UNGRADED) {
            changed[count++] = *exercise;
        }
    }
    struct strings results = in_parallel(count, grade_one_of, changed);

    strings_free(&results);
    free(changed);
}

static int recall(const char *name, const char *suffix)
{
    char *path = state_path(name, suffix);
    struct text record = load_clean(path);
    int number = (int)strtol(text_string(&record), NULL, 10);

    text_free(&record);
    free(path);
    return number;
}

static bool remember(const char *name, const char *suffix, int number)
{
    char *path = state_path(name, suffix);
    char *record = format("%d\n", number);
    int error = save_string(record, path);

    if (error < 0) {
        fprintf(stderr, "That will not be remembered: cannot write %s: %s\n",
                path, strerror(-error));
    }
    free(record);
    free(path);
    return error == 0;
}

enum route chosen_route(void)
{
    return (enum route)recall("route", "");
}

bool choose_route(enum route route)
{
    return remember("route", "", (int)route);
}

static bool needs_no_c(const struct exercise *exercise)
{
    const char *puzzle =
        exercise->is_question ? exercise_puzzle(exercise) : NULL;

    return exercise->is_incident || (puzzle != NULL && ends_with(puzzle, "js"));
}

bool is_on_route(const struct exercise *exercise)
{
    enum route route = chosen_route();

    return route == WITHOUT_C
               ? needs_no_c(exercise)
               : route != (exercise->is_step ? WITHOUT_STEPS : ONLY_STEPS);
}

int hints_taken(const struct exercise *exercise)
{
    return recall(exercise->name, ".hints");
}

void set_hints_taken(const struct exercise *exercise, int count)
{
    remember(exercise->name, ".hints", count);
}
