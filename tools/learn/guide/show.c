#include "show.h"

#include "commands.h"
#include "lines.h"
#include "progress.h"
#include "terminal.h"
#include "toolchain.h"
#include "witnesses.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BAR_WIDTH = 30
};

static struct text command;

static const char *from_starting_folder(const char *path)
{
    const char *rest = after_prefix(path, starting_folder());

    return rest != NULL && *rest == '/' && *starting_folder() ? rest + 1 : path;
}

void add_shell_word(struct text *text, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
        "0123456789_-+=:,./";
    const char *quote = *word == '\0' || word[strspn(word, plain)] ? "'" : "";

    text_add(text, quote);
    for (; *word != '\0'; word++) {
        text_printf(text, "%s%c", *word == '\'' ? "'\\'" : "", *word);
    }
    text_add(text, quote);
}

void add_series(struct text *text, const struct strings *words)
{
    for (size_t i = 0; i < words->count; i++) {
        text_add(text, i == 0 ? "" : i + 1 < words->count ? ", " : " and ");
        text_add(text, words->items[i]);
    }
}

void show_init(const char *program)
{
    const char *path = from_starting_folder(program);

    text_add(&command, path != program && !strchr(path, '/') ? "./" : "");
    add_shell_word(&command, path);
}

const char *own_command(void)
{
    return text_string(&command);
}

char *path_as_typed(const char *path)
{
    char *whole = whole_path(path);
    char *typed = format("%s", from_starting_folder(whole));

    free(whole);
    return typed;
}

void show_path(const char *path)
{
    char *typed = path_as_typed(path);

    paint(CYAN, "%s", typed);
    free(typed);
}

void show_progress(const struct catalog *catalog)
{
    size_t solved = 0;
    size_t count = 0;

    grade_changed(catalog, false);
    for (size_t i = 0; i < catalog->count; i++) {
        if (is_on_route(&catalog->exercises[i])) {
            solved += standing_of(&catalog->exercises[i]) == SOLVED;
            count++;
        }
    }
    putchar('[');
    for (size_t i = 0; i < BAR_WIDTH; i++) {
        bool is_filled =
            solved > 0 && (i == 0 || i < solved * BAR_WIDTH / count);

        putchar(is_filled ? '#' : '.');
    }
    printf("] %zu of %zu solved%s\n", solved, count,
           chosen_route() == ONLY_STEPS      ? " (build steps only)"
           : chosen_route() == WITHOUT_STEPS ? " (skipping the build steps)"
           : chosen_route() == WITHOUT_C     ? " (JavaScript only)"
                                             : "");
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
    const char *field = after_prefix(line, "- ");

    return starts_with(line, "# ") || starts_with(line, "<!--") ||
           (field != NULL &&
            span_is_among(field, strcspn(field, " "),
                          "Kind: File: Difficulty: Time: Read:"));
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

void show_whereabouts(const struct exercise *exercise)
{
    char *section = field_of(exercise->readme, "- Read: ");
    char *readme = format("exercises/%s/README.md", exercise->name);

    fputs("  Full task: ", stdout);
    show_path(readme);
    fputs("\n  Read:      ", stdout);
    show_path(PROJECT_FOLDER "/book.md");
    fputs(", ", stdout);
    show_prose(section);
    show_file_to_edit(exercise);
    free(readme);
    free(section);
}

static void show_first_witness(const struct exercise *step)
{
    struct witnesses list = {0};
    struct verdict rows = {0};

    witnesses_add(&list, step);
    if (list.count > 0) {
        char *order = order_as_shown(list.items->order, list.items->order);

        add_program_of(&rows.body, list.items);
        text_add(&rows.body, "\n");
        verdict_say(&rows, authority_of(list.items), order);
        printf("\nUntil this step is done, your loop gets this wrong:\n\n%s",
               rows.body.bytes);
        free(order);
    }
    verdict_free(&rows);
    witnesses_free(&list);
}

void show_task(const struct exercise *exercise)
{
    paint(BOLD, "%s: %s", exercise->name, exercise->title);
    printf(" (%s", exercise->kind);
    if (*exercise->difficulty != '\0') {
        printf("; %s, about %s", exercise->difficulty, exercise->time);
    }
    puts(")");
    show_first_witness(exercise);
    show_markdown(exercise->readme);
    /* These come last, since a long task scrolls off the top of the screen. */
    putchar('\n');
    show_whereabouts(exercise);
}

int show_trouble(const char *subject, const struct verdict *verdict)
{
    if (verdict->summary.length > 0) {
        fprintf(stderr, "learn: %s cannot run (%s)\n", subject,
                verdict->summary.bytes);
    }
    fputs(text_string(&verdict->body), stderr);
    return verdict->inconclusive ? EXIT_NOT_GRADED : 1;
}

void show_verdict(const struct exercise *exercise,
                  const struct verdict *verdict)
{
    paint(verdict->passed ? GREEN : RED, "%s %s", verdict_word(verdict),
          exercise->name);
    printf(" (%s)\n%s", text_string(&verdict->summary),
           text_string(&verdict->body));
    if (!verdict->passed && !verdict->inconclusive) {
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

int take_hint(const struct exercise *exercise)
{
    int taken = hints_taken(exercise);

    taken += taken < count_hints(exercise);
    set_hints_taken(exercise, taken);
    return taken;
}

void show_hints(const struct exercise *exercise, int count)
{
    struct text hints = exercise_file(exercise, "hints.md");

    keep_hints(&hints, count);
    show_markdown(text_string(&hints));
    text_free(&hints);
}

static void show_reasoning(const struct exercise *step)
{
    struct text reasoning = load_clean(step->reasoning);

    putchar('\n');
    paint(BOLD, "That is the book's %s.",
          after_prefix(step->solution, PROJECT_FOLDER "/"));
    putchar('\n');
    show_markdown(text_string(&reasoning));
    text_free(&reasoning);
}

bool show_solution(const struct exercise *exercise)
{
    struct text solution = load_clean(exercise->solution);
    struct lines lines = {.rest = text_string(&solution)};
    bool is_there = solution.length > 0;

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        const char *code = line + strspn(line, " ");

        if (!starts_with(code, "// BEGIN ") && !starts_with(code, "// END")) {
            puts(line);
        }
    }
    if (!is_there) {
        fprintf(stderr, "This copy of the book has no solution to %s.\n",
                exercise->name);
    } else if (exercise->is_step) {
        show_reasoning(exercise);
    }
    text_free(&solution);
    return is_there;
}

void show_all_solved(void)
{
    enum route route = chosen_route();

    paint(GREEN, "Every %s is solved.",
          route == ONLY_STEPS  ? "build step"
          : route == WITHOUT_C ? "exercise in JavaScript"
                               : "exercise");
    if (route == WITHOUT_STEPS || route == WITHOUT_C) {
        printf(" To build the loop yourself: %s steps on\n", own_command());
    } else {
        puts(" You have built an event loop.");
    }
}
