/* `learn grade --csv`: many learners' folders, against this copy's checkers. */
#include "commands.h"

#include "confinement.h"
#include "lines.h"
#include "parallel.h"
#include "progress.h"
#include "scenarios.h"
#include "shipped.h"
#include "terminal.h"
#include "toolchain.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LONGEST_REASON = 300,
    LAST_CHAPTER = 99
};

/** One learner's folder, and the exercises to grade in it. */
struct sitting {
    const char *folder;
    const char *problem;        /* Why none of it can be graded, or NULL. */
    struct exercise *exercises; /* Borrowed from the catalog. */
    size_t count;
};

/**
 * A spreadsheet runs a cell that begins like a formula, unless after a '. One
 * that splits on another character ignores our quotes, and sees more cells.
 */
static void add_cell(struct text *row, const char *cell, const char *ending)
{
    static const char separators[] = ",;|\t\r\n";
    const char *quote = strpbrk(cell, "\",;\t\r\n") != NULL ? "\"" : "";

    text_add(row, quote);
    for (const char *at = cell; *at != '\0'; at++) {
        char first = at[strspn(at, " \t\r\n\"")];

        if ((at == cell || strchr(separators, at[-1]) != NULL) &&
            first != '\0' && strchr("=+-@", first) != NULL) {
            text_add(row, "'");
        }
        text_printf(row, "%s%c", *at == '"' ? "\"" : "", *at);
    }
    text_printf(row, "%s%s", quote, ending);
}

static size_t count_checks(const struct exercise *exercise)
{
    struct strings scenarios = list_scenarios(exercise);
    size_t count = exercise->is_question ? 1 : scenarios.count;

    strings_free(&scenarios);
    return count;
}

/** Adds the cells from `result` on. */
static void add_outcome(struct text *row, const struct exercise *exercise,
                        const char *result, int passed, const char *reason)
{
    text_printf(row, "%s,%d,%zu,", result, passed, count_checks(exercise));
    add_cell(row, reason, "\n");
}

/** The headline and what follows it, in ASCII, which any spreadsheet reads. */
static struct text brief_reason(const struct verdict *verdict)
{
    struct text reason = {0};

    text_printf(&reason, "%s: ", text_string(&verdict->summary));
    for (const char *at = text_string(&verdict->words);
         *at != '\0' && at[1] != '\0' && reason.length < LONGEST_REASON; at++) {
        if (*at == '\n') {
            text_add(&reason, " / ");
        } else {
            text_printf(&reason, "%c", *at >= ' ' && *at <= '~' ? *at : '?');
        }
    }
    return reason;
}

static void grade_attempt(struct text *row, const struct exercise *exercise,
                          const struct text *attempt)
{
    struct verdict verdict = grade_fairly(exercise, attempt);
    struct text reason = brief_reason(&verdict);

    add_outcome(row, exercise,
                verdict.passed         ? "pass"
                : verdict.inconclusive ? "error"
                                       : "fail",
                verdict.checks_passed, verdict.passed ? "" : reason.bytes);
    text_free(&reason);
    verdict_free(&verdict);
}

/** A link, at any level, might lead to a solution or to another student. */
static const char *load_attempt(struct text *attempt, const char *path)
{
    bool has_link = false;

    for (int levels = 1; levels <= 2; levels++) {
        char *folder = folder_of(path, levels);
        struct stat status;

        has_link |= lstat(folder, &status) == 0 && S_ISLNK(status.st_mode);
        free(folder);
    }
    return has_link ? "its folder is a symbolic link, which is not followed"
                    : load_plain(attempt, path);
}

static void grade_one(void *context, size_t index, struct text *row)
{
    const struct sitting *sitting = context;
    struct exercise theirs = sitting->exercises[index];
    struct text attempt = {0};

    theirs.path = format("%s/%s", sitting->folder, theirs.path);
    const char *problem = sitting->problem != NULL
                              ? sitting->problem
                              : load_attempt(&attempt, theirs.path);

    if (problem != NULL && strcmp(problem, strerror(ENOENT)) == 0) {
        add_outcome(row, &theirs, "untouched", 0, "there is no such file");
    } else if (problem != NULL) {
        add_outcome(row, &theirs, "error", 0, problem);
    } else if (is_untouched(&theirs, &attempt)) {
        add_outcome(row, &theirs, "untouched", 0, "");
    } else {
        grade_attempt(row, &theirs, &attempt);
    }
    text_free(&attempt);
    free(theirs.path);
}

/** Returns a new string, why the folder cannot be graded; or NULL. */
static char *folder_problem(const char *folder, const char *typed)
{
    char *exercises = format("%s/exercises/", folder);
    char *problem = NULL;
    struct strings numbered = {0};

    find_paths(&numbered, folder, "exercises/[0-9][0-9]-*");
    if (!exists(exercises)) {
        problem = format("%s/exercises: %s", typed, strerror(errno));
    } else if (numbered.count == 0) {
        problem = format("%s/exercises: no exercise's folder is directly in it",
                         typed);
    } else if (is_confining() && is_open_to_all(folder)) {
        problem = format("%s: it lies among the system's own files, where "
                         "every student's code can read it",
                         typed);
    }
    strings_free(&numbered);
    free(exercises);
    return problem;
}

/** Adds a folder's rows. Returns whether every one of them was reached. */
static bool grade_folder(struct text *table, struct sitting sitting,
                         const char *typed)
{
    char *folder = typed_path(typed);
    char *problem = folder_problem(folder, typed);
    bool is_whole = problem == NULL;

    if (problem != NULL) {
        fprintf(stderr, "learn: cannot grade %s\n", problem);
    }
    sitting.folder = folder;
    sitting.problem = problem;
    struct strings outcomes = in_parallel(sitting.count, grade_one, &sitting);

    for (size_t i = 0; i < sitting.count; i++) {
        const struct exercise *exercise = &sitting.exercises[i];

        add_cell(table, typed, ",");
        add_cell(table, exercise->name, ",");
        text_add(table, outcomes.items[i]);
        if (*outcomes.items[i] == '\0') {
            add_outcome(table, exercise, "error", 0, "its grading was killed");
            fprintf(stderr, "learn: the grading of %s in %s was killed\n",
                    exercise->name, typed);
            is_whole = false;
        }
    }
    strings_free(&outcomes);
    free(problem);
    free(folder);
    return is_whole;
}

/** Reads a list such as 1-3,6. Returns whether it is one. */
static bool read_chapters(bool wanted[LAST_CHAPTER + 1], const char *list)
{
    for (char *end; *list >= '0' && *list <= '9'; list = end + 1) {
        long first = strtol(list, &end, 10);
        long last = *end == '-' ? strtol(end + 1, &end, 10) : first;

        if (first > last || last > LAST_CHAPTER) {
            return false;
        }
        while (first <= last) {
            wanted[first++] = true;
        }
        if (*end != ',') {
            return *end == '\0';
        }
    }
    return false;
}

static bool choose_exercises(struct sitting *sitting,
                             const struct request *request)
{
    const struct catalog *catalog = request->catalog;
    const char *list =
        request->chapters.length > 0 ? request->chapters.bytes : "0-99";
    bool wanted[LAST_CHAPTER + 1] = {false};
    bool is_list = read_chapters(wanted, list);

    for (size_t i = 0; is_list && i < catalog->count; i++) {
        if (wanted[chapter_of(catalog->exercises[i].name)]) {
            sitting->exercises[sitting->count++] = catalog->exercises[i];
        }
    }
    if (sitting->count == 0) {
        fprintf(stderr,
                "learn: '%s' names no chapter of the book. Write 4, or "
                "1-6, or 1-3,6.\n",
                list);
    }
    return sitting->count > 0;
}

static bool may_run_their_code(const struct request *request)
{
    if (has_flag(request, "--trust")) {
        fputs("learn: with --trust, their code runs with your rights\n",
              stderr);
        return true;
    }
    const char *problem =
        is_open_to_all(PROJECT_FOLDER)
            ? "the book lies among the system's own files, which it must read"
            : confinement_begin();

    if (problem != NULL) {
        fprintf(stderr,
                "learn: nothing was graded, since students' code cannot be "
                "confined here:\n%s.\n"
                "With --trust it runs with your rights, and can read and "
                "change your files.\nUse that in a container, or an account "
                "that has nothing to lose.\n",
                problem);
    }
    return problem == NULL;
}

/** Nothing is printed until the end, so no part can pass for the whole. */
static int grade_class(struct sitting sitting, const struct strings *folders)
{
    struct text table = {0};
    bool is_whole = true;

    text_add(&table,
             "folder,exercise,result,checks_passed,checks_total,reason\n");
    for (size_t i = 0; i < folders->count; i++) {
        if (isatty(STDERR_FILENO)) {
            fprintf(stderr, "Grading %zu of %zu\n", i + 1, folders->count);
        }
        is_whole &= grade_folder(&table, sitting, folders->items[i]);
    }
    hold_interrupts();
    if (write(STDOUT_FILENO, table.bytes, table.length) !=
        (ssize_t)table.length) {
        fputs("learn: the table could not all be written\n", stderr);
        is_whole = false;
    }
    release_interrupts();
    text_free(&table);
    return !is_whole;
}

int run_grade(const struct request *request)
{
    if (!has_flag(request, "--csv")) {
        fputs("learn: grade needs --csv. To grade your own work, use check.\n",
              stderr);
        return EXIT_MISUSED;
    }
    struct sitting sitting = {
        .exercises =
            or_exit(calloc(request->catalog->count, sizeof(struct exercise)))};
    int code = EXIT_MISUSED;

    if (choose_exercises(&sitting, request)) {
        code = may_run_their_code(request)
                   ? grade_class(sitting, &request->operands)
                   : EXIT_NOT_GRADED;
    }
    free(sitting.exercises);
    return code;
}
