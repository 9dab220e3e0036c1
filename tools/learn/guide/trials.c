#include "trials.h"

#include "lines.h"
#include "progress.h"
#include "show.h"
#include "terminal.h"
#include "toolchain.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LINES_SHOWN = 20
};

#define NO_PIECE SIZE_MAX

static const struct child_options in_project = {.directory = PROJECT_FOLDER};

static off_t size_of(const char *path)
{
    struct stat status = {0};

    stat(path, &status);
    return status.st_size;
}

static int compare_sizes(const void *one, const void *other)
{
    const char *first = *(char *const *)one;
    const char *second = *(char *const *)other;
    off_t difference = size_of(first) - size_of(second);

    return difference != 0 ? (difference > 0 ? 1 : -1) : strcmp(first, second);
}

struct strings list_puzzles(void)
{
    static const char folder[] = PROJECT_FOLDER "/tools/explain/tests/puzzles";
    struct strings paths = {0};

    find_paths(&paths, folder, "classic/*.*js");
    find_paths(&paths, folder, "common/*.*js");
    if (paths.count > 0) {
        qsort(paths.items, paths.count, sizeof *paths.items, compare_sizes);
    }
    return paths;
}

/** `explain --check` prints a line as it finishes each puzzle. */
static bool check_puzzles(struct workshop *workshop, struct child *child,
                          const char *const puzzles[], enum scrutiny scrutiny)
{
    struct strings arguments = {0};

    strings_add(&arguments, "--check");
    strings_add_all(&arguments, puzzles);
    bool ran = run_watched(workshop, child, strings_array(&arguments), scrutiny,
                           in_project);

    strings_free(&arguments);
    return ran;
}

static void count(struct tally *tally, const struct strings *puzzles,
                  bool agrees)
{
    if (!agrees && tally->smallest == NULL) {
        tally->smallest = puzzles->items[tally->tried];
    }
    tally->agreed += agrees;
    tally->tried++;
}

/** A puzzle is said to hang only if it has had all the time to itself. */
struct tally try_puzzles(struct workshop *workshop,
                         const struct strings *puzzles)
{
    struct tally tally = {0};

    for (bool goes_on = true; goes_on && tally.tried < puzzles->count;) {
        size_t first = tally.tried;
        struct child child;

        goes_on = check_puzzles(workshop, &child,
                                strings_array(puzzles) + first, MEMORY_ERRORS);
        struct lines lines = {.rest = text_string(&child.output)};

        for (const char *line; (line = next_line(&lines)) != NULL;) {
            bool agrees = starts_with(line, "ok\t");

            if ((agrees || starts_with(line, "differs\t")) &&
                tally.tried < puzzles->count) {
                count(&tally, puzzles, agrees);
            }
        }
        if (goes_on && tally.tried == first) {
            count(&tally, puzzles, false);
            goes_on = !has_hung(&child);
        }
        child_free(&child);
    }
    return tally;
}

static void judge_puzzle(struct verdict *verdict, const struct child *child)
{
    char *difference = field_of(text_string(&child->output), "differs\t");
    struct strings fields = {
        0}; /* The path, what it printed, what Node does. */

    strings_split(&fields, difference, "\t");
    verdict->passed = child_succeeded(child);
    if (fields.count >= 3) {
        verdict_compare(verdict, fields.items[2], fields.items[1]);
    } else if (!verdict->passed && !explain_breakdown(verdict, child)) {
        verdict_quote(verdict, "Problem", text_string(&child->errors), 4);
    }
    strings_free(&fields);
    free(difference);
}

/** Returns a new string: the lines, on one line. */
static char *on_one_line(const char *output)
{
    const char *separator = strchr(output, ' ') != NULL ? " | " : " ";
    struct lines lines = {.rest = output};
    struct text joined = {0};

    text_add(&joined, "");
    for (const char *line; (line = next_line(&lines)) != NULL;) {
        text_printf(&joined, "%s%s", joined.length > 0 ? separator : "", line);
    }
    return joined.bytes;
}

static void judge_program(struct verdict *verdict, const struct child *child,
                          const char *chapter)
{
    char *path = format("%s/chapters/%s/expected.txt", PROJECT_FOLDER, chapter);
    struct text recording = load_clean(path);
    const char *output = text_string(&child->output);
    char *expected = on_one_line(text_string(&recording));
    char *got = on_one_line(output);

    verdict->passed = child_succeeded(child) && strcmp(got, expected) == 0;
    if (verdict->passed) {
        verdict_quote(verdict, "It prints", strchr(output, ' ') ? output : got,
                      LINES_SHOWN);
    } else if (!explain_breakdown(verdict, child)) {
        verdict_compare(verdict, expected, got);
        verdict_quote(verdict, "It said", text_string(&child->errors), 4);
    }
    free(got);
    free(expected);
    text_free(&recording);
    free(path);
}

static bool build_chapter(const struct own_loop *loop,
                          struct workshop *workshop, const char *chapter)
{
    char *path = stage_path(chapter, "main.c");

    units_add_file(workshop, DRIVER, path);
    free(path);
    return own_loop_build(loop, workshop, chapter);
}

struct verdict try_once(const struct own_loop *loop, struct trial trial,
                        enum scrutiny scrutiny)
{
    const char *arguments[] = {trial.puzzle ? trial.puzzle : "--simulate",
                               NULL};
    struct verdict verdict = {0};
    struct workshop workshop;
    struct child child = {0};

    hold_interrupts();
    bool is_open = workshop_open(&workshop, trial.stage, &verdict);

    add_watchdog(&workshop, PATIENT);
    if (is_open && trial.puzzle != NULL) {
        if (own_loop_build_explain(loop, &workshop) &&
            check_puzzles(&workshop, &child, arguments, scrutiny)) {
            judge_puzzle(&verdict, &child);
        }
    } else if (is_open && build_chapter(loop, &workshop, trial.stage) &&
               run_watched(&workshop, &child, arguments, scrutiny,
                           in_project)) {
        judge_program(&verdict, &child, trial.stage);
    }
    child_free(&child);
    workshop_close(&workshop);
    release_interrupts();
    return verdict;
}

/** Tries the first `count` pieces, and `kept` too, with the book's for the
 * rest.
 */
static bool passes_with(struct own_loop *loop, struct trial trial, size_t count,
                        size_t kept)
{
    for (size_t i = 0; i < loop->count; i++) {
        loop->pieces[i].is_left_out = i >= count && i != kept;
    }
    struct verdict verdict = try_once(loop, trial, MEMORY_ERRORS);
    bool passed = verdict.passed;

    for (size_t i = 0; i < loop->count; i++) {
        loop->pieces[i].is_left_out = false;
    }
    verdict_free(&verdict);
    return passed;
}

/**
 * Bisects. The trial fails with the first `failing` pieces and `kept`. Returns
 * the piece whose arrival makes it fail, or NO_PIECE if it fails with none.
 */
static size_t find_culprit(struct own_loop *loop, struct trial trial,
                           size_t failing, size_t kept)
{
    size_t passing = 0;

    if (failing == 0 || !passes_with(loop, trial, 0, kept)) {
        return NO_PIECE;
    }
    while (failing - passing > 1) {
        size_t middle = passing + (failing - passing) / 2;

        if (passes_with(loop, trial, middle, kept)) {
            passing = middle;
        } else {
            failing = middle;
        }
    }
    return passing;
}

void name_suspects(struct own_loop *loop, struct trial trial,
                   struct verdict *failure)
{
    size_t last = find_culprit(loop, trial, loop->count, NO_PIECE);

    if (last == NO_PIECE) {
        verdict_say(failure, "Suspect",
                    "none of your files: it goes wrong with the book's own "
                    "too. Has chapters/ been changed since the last build?");
        return;
    }
    size_t partner = find_culprit(loop, trial, last, last);
    const char *path = loop->pieces[last].step->path;

    if (partner == NO_PIECE) {
        verdict_printf(failure, "Suspect",
                       "%s. It goes wrong with that as your only file, and "
                       "right with the book's own.",
                       path);
    } else {
        verdict_printf(failure, "Suspect",
                       "%s, together with %s. It is right with the first as "
                       "your only file.",
                       path, loop->pieces[partner].step->path);
    }
}

static bool finishes_chapter(const struct catalog *catalog,
                             const struct exercise *step)
{
    bool is_last = true;
    bool all_solved = true;

    for (size_t i = 0; i < catalog->count; i++) {
        const struct exercise *other = &catalog->exercises[i];

        if (other->is_step &&
            chapter_of(other->name) == chapter_of(step->name)) {
            is_last &= other <= step;
            all_solved &= known_standing(other) == SOLVED;
        }
    }
    return is_last || all_solved;
}

static void tell_of_chapter(struct verdict *verdict,
                            const struct own_loop *loop, const char *chapter,
                            const struct verdict *run)
{
    struct strings files = {0};
    struct text words = {0};

    list_own_files(&files, loop, chapter);
    text_printf(&words, "chapter %d's program %s on your loop, with your ",
                chapter_of(chapter),
                run->passed         ? "has just run"
                : run->inconclusive ? "could not be run"
                                    : "goes wrong");
    add_series(&words, &files);
    text_add(&words, run->passed ? "." : ". `learn loop` will say more.");
    verdict_say(verdict, "Your loop", words.bytes);
    text_add(&verdict->body, text_string(&run->body));
    text_free(&words);
    strings_free(&files);
}

void run_finished_chapter(const struct catalog *catalog,
                          const struct exercise *step, struct verdict *verdict)
{
    if (!verdict->passed || !step->is_step || stands_alone(step) ||
        !finishes_chapter(catalog, step)) {
        return;
    }
    char *chapter = parent_name(step->solution);
    struct own_loop loop = own_loop_gather(catalog);
    struct verdict run =
        try_once(&loop, (struct trial){.stage = chapter}, WITH_LINES);

    tell_of_chapter(verdict, &loop, chapter, &run);
    verdict_free(&run);
    own_loop_free(&loop);
    free(chapter);
}
