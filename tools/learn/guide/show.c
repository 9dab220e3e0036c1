#include "show.h"

#include "lines.h"
#include "progress.h"
#include "terminal.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 30
};

static char starting_folder[PATH_MAX];
static char command[PATH_MAX];

static const char *from_starting_folder(const char *path)
{
    const char *rest = after_prefix(path, starting_folder);

    return rest != NULL && *rest == '/' && *starting_folder ? rest + 1 : path;
}

void show_init(const char *program)
{
    if (getcwd(starting_folder, sizeof starting_folder) == NULL) {
        *starting_folder = '\0';
    }
    const char *path = from_starting_folder(program);
    const char *quote = strchr(path, ' ') != NULL ? "'" : "";
    const char *here = path != program && !strchr(path, '/') ? "./" : "";

    snprintf(command, sizeof command, "%s%s%s%s", quote, here, path, quote);
}

const char *own_command(void)
{
    return command;
}

void show_path(const char *path)
{
    char root[PATH_MAX];
    char *whole = format("%s/%s", getcwd(root, sizeof root) ? root : ".", path);

    paint(CYAN, "%s", from_starting_folder(whole));
    free(whole);
}

void show_progress(const struct catalog *catalog)
{
    size_t solved = count_solved(catalog);
    size_t filled = solved * BAR_WIDTH / catalog->count;

    putchar('[');
    for (size_t i = 0; i < BAR_WIDTH; i++) {
        putchar(i < filled || (i == 0 && solved > 0) ? '#' : '.');
    }
    printf("] %zu of %zu solved\n", solved, catalog->count);
}

/** Prints a line of prose, with each [link](target) reduced to its words. */
static void show_prose(const char *line)
{
    for (const char *open; (open = strchr(line, '[')) != NULL;) {
        const char *close = open + strcspn(open, "]");
        const char *end = after_prefix(close, "](") ? strchr(close, ')') : NULL;

        if (end != NULL) {
            printf("%.*s%.*s", (int)(open - line), line,
                   (int)(close - open - 1), open + 1);
        } else {
            printf("%.*s", (int)(open + 1 - line), line);
        }
        line = (end != NULL ? end : open) + 1;
    }
    puts(line);
}

static bool is_for_tools(const char *line)
{
    return after_prefix(line, "# ") || after_prefix(line, "<!--") ||
           after_prefix(line, "- Kind: ") || after_prefix(line, "- Read: ") ||
           after_prefix(line, "- Replaces: ");
}

static void show_markdown(const char *markdown)
{
    struct lines lines = {.rest = markdown};
    bool in_code = false;
    bool gap = true;

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        if (after_prefix(line, "```") != NULL) {
            in_code = !in_code;
        } else if (!in_code && (*line == '\0' || is_for_tools(line))) {
            gap = true;
        } else {
            fputs(gap ? "\n" : "", stdout);
            gap = false;
            if (in_code) {
                printf("%s%s\n", *line != '\0' ? "  " : "", line);
            } else if (after_prefix(line, "## ") != NULL) {
                paint(BOLD, "%s", line + strlen("## "));
                putchar('\n');
            } else {
                show_prose(line);
            }
        }
    }
}

static void show_file_to_edit(const struct exercise *exercise)
{
    fputs("  Edit:      ", stdout);
    show_path(exercise->path);
    putchar('\n');
}

void show_task(const struct exercise *exercise)
{
    char *section = field_of(exercise->readme, "- Read: ");
    char *readme = format("exercises/%s/README.md", exercise->name);

    paint(BOLD, "%s: %s", exercise->name, exercise->title);
    printf(" (%s)\n", exercise->kind);
    show_markdown(exercise->readme);
    /* It comes last, since a long task scrolls off the top of the screen. */
    fputs("\n  Full task: ", stdout);
    show_path(readme);
    fputs("\n  Read:      ", stdout);
    show_path("book.md");
    fputs(", ", stdout);
    show_prose(section);
    show_file_to_edit(exercise);
    free(readme);
    free(section);
}

static void show_chapters_at_fault(void)
{
    puts("  Cause:     the book's own solution fails too, so your file may be "
         "right.\n"
         "             Exercises run on the chapters' code. If you have "
         "changed it,\n"
         "             put it back (`git restore chapters`), and then build "
         "again\n"
         "             (`cmake --workflow --preset start`).");
    fputs("  Look in:   ", stdout);
    show_path("chapters");
    putchar('\n');
}

void show_verdict(const struct exercise *exercise,
                  const struct verdict *verdict)
{
    paint(verdict->passed ? GREEN : RED, "%s %s",
          verdict->passed ? "PASS" : "FAIL", exercise->name);
    printf(" (%s)\n%s", text_string(&verdict->summary),
           text_string(&verdict->body));
    if (verdict->passed) {
        return;
    }
    fflush(stdout); /* The verdict need not wait for a second grading. */
    if (!verdict->inconclusive && solution_fails(exercise)) {
        show_chapters_at_fault();
    } else {
        show_file_to_edit(exercise);
    }
}

/** Cuts the hints after the first `most`, and returns how many are left. */
static int keep_hints(struct text *hints, int most)
{
    char *heading = hints->bytes;
    int count = 0;

    while (heading != NULL && (heading = strstr(heading, "## Hint ")) != NULL) {
        if (count >= most) {
            *heading = '\0';
            break;
        }
        count++;
        heading++;
    }
    return count;
}

int count_hints(const struct exercise *exercise)
{
    struct text hints = exercise_file(exercise, "hints.md");
    int count = keep_hints(&hints, INT_MAX);

    text_free(&hints);
    return count;
}

void take_hint(const struct exercise *exercise)
{
    int taken = hints_taken(exercise);

    set_hints_taken(exercise, taken + (taken < count_hints(exercise)));
}

void show_hints(const struct exercise *exercise)
{
    struct text hints = exercise_file(exercise, "hints.md");

    keep_hints(&hints, hints_taken(exercise));
    show_markdown(text_string(&hints));
    text_free(&hints);
}

bool show_solution(const struct exercise *exercise)
{
    struct text solution = load_clean(exercise->solution);
    struct lines lines = {.rest = text_string(&solution)};
    bool exists = solution.length > 0;

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        const char *code = line + strspn(line, " ");

        if (!after_prefix(code, "// BEGIN ") && !after_prefix(code, "// END")) {
            puts(line);
        }
    }
    text_free(&solution);
    return exists;
}

void show_all_solved(void)
{
    paint(GREEN, "Every exercise is solved.");
    puts(" You have built an event loop.");
}
