#include "bookmark.h"

#include "lines.h"
#include "progress.h"
#include "show.h"
#include "toolchain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static bool is_earlier(struct timespec one, struct timespec other)
{
    return one.tv_sec != other.tv_sec ? one.tv_sec < other.tv_sec
                                      : one.tv_nsec < other.tv_nsec;
}

const struct exercise *last_edited(const struct catalog *catalog)
{
    const struct exercise *last = NULL;
    struct timespec latest = {0};

    for (size_t i = 0; i < catalog->count; i++) {
        const struct exercise *exercise = &catalog->exercises[i];
        struct stat file;

        if (stat(exercise->path, &file) == 0 &&
            !is_earlier(file.st_mtim, latest) &&
            known_standing(exercise) != UNTOUCHED) {
            last = exercise;
            latest = file.st_mtim;
        }
    }
    return last;
}

static bool is_warm_up(const struct exercise *exercise)
{
    return exercise != NULL && chapter_of(exercise->name) == 0 &&
           !exercise->is_step;
}

static bool is_step(const struct exercise *exercise)
{
    return exercise->is_step;
}

static bool is_main_route(const struct exercise *exercise)
{
    return is_on_route(exercise) && !is_warm_up(exercise);
}

/** Looks from `skipped` places after `start`, which may be NULL. */
static const struct exercise *
find_unsolved(const struct catalog *catalog, const struct exercise *start,
              size_t skipped, bool (*is_wanted)(const struct exercise *))
{
    size_t first = start ? (size_t)(start - catalog->exercises) + skipped : 0;

    for (size_t i = 0; i < catalog->count; i++) {
        const struct exercise *exercise =
            &catalog->exercises[(first + i) % catalog->count];

        if (is_wanted(exercise) && standing_of(exercise) != SOLVED) {
            return exercise;
        }
    }
    return NULL;
}

const struct exercise *next_unsolved(const struct catalog *catalog,
                                     const struct exercise *previous)
{
    const struct exercise *start = previous ? previous : last_edited(catalog);
    size_t skipped = previous != NULL;
    const struct exercise *any =
        find_unsolved(catalog, start, skipped, is_on_route);
    bool is_warming_up = is_warm_up(start);

    if (is_warming_up && is_warm_up(any) && any >= start) {
        return any;
    }
    /* After the warm-ups comes the step that was put off for them. */
    const struct exercise *next = find_unsolved(
        catalog, is_warming_up ? NULL : start, skipped, is_main_route);

    return next != NULL ? next : any;
}

const struct exercise *next_step(const struct catalog *catalog)
{
    const struct exercise *start = last_edited(catalog);

    return find_unsolved(catalog, is_warm_up(start) ? NULL : start, 0, is_step);
}

/** Returns the line of the book that first links to an exercise, or 0. */
static int line_in_book(const struct exercise *exercise)
{
    struct text book = load_clean(PROJECT_FOLDER "/book.md");
    char *link = format("(exercises/%s/README.md)", exercise->name);
    const char *at = strstr(text_string(&book), link);
    int line = at != NULL;

    while (at != NULL && at > book.bytes) {
        line += *--at == '\n';
    }
    free(link);
    text_free(&book);
    return line;
}

/** After a step, the book goes on to explain it. */
static void say_where_to_read(struct verdict *verdict,
                              const struct exercise *exercise, bool is_after)
{
    char *link = field_of(exercise->readme, "- Read: [");
    char *book = path_as_typed(PROJECT_FOLDER "/book.md");
    int line = is_after ? line_in_book(exercise) : 0;
    struct text words = {0};

    text_printf(&words, "%s, %.*s", book, (int)strcspn(link, "]"), link);
    if (line > 0) {
        text_printf(&words, ", from line %d", line);
    }
    verdict_say(verdict, "Read on", words.bytes);
    text_free(&words);
    free(book);
    free(link);
}

bool add_way_on(struct verdict *verdict, const struct catalog *catalog,
                const struct exercise *passed)
{
    const struct exercise *next = next_unsolved(catalog, passed);

    if (passed->is_step || next != NULL) {
        say_where_to_read(verdict, passed->is_step ? passed : next,
                          passed->is_step);
    }
    if (next != NULL) {
        text_printf(&verdict->body, "  Next:      %s show %.*s (%s)\n",
                    own_command(), NUMBER_LENGTH, next->name, next->title);
    }
    return next != NULL;
}

void offer_warm_ups(const struct exercise *next)
{
    if (stands_alone(next)) {
        printf("  Rusty C?   %s show 00-1 (the first of a few warm-ups)\n",
               own_command());
    }
}
