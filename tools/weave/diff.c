#include "diff.h"

#include "string_list.h"

#include <stdlib.h>
#include <string.h>

/** Two texts, and how many lines each pair of their tails has in common. */
struct comparison {
    struct strings before; /**< The old lines. */
    struct strings after;  /**< The new lines. */
    size_t *table;         /**< See common(). */
};

static size_t *common(const struct comparison *pair, size_t from, size_t to)
{
    return &pair->table[from * (pair->after.count + 1) + to];
}

static bool same(const struct comparison *pair, size_t from, size_t to)
{
    return from < pair->before.count && to < pair->after.count &&
           strcmp(pair->before.items[from], pair->after.items[to]) == 0;
}

static void fill_table(struct comparison *pair)
{
    size_t cells = (pair->before.count + 1) * (pair->after.count + 1);

    pair->table = or_exit(calloc(cells, sizeof *pair->table));
    for (size_t from = pair->before.count; from-- > 0;) {
        for (size_t to = pair->after.count; to-- > 0;) {
            size_t removing = *common(pair, from + 1, to);
            size_t adding = *common(pair, from, to + 1);
            size_t best = removing > adding ? removing : adding;

            *common(pair, from, to) = same(pair, from, to)
                                          ? *common(pair, from + 1, to + 1) + 1
                                          : best;
        }
    }
}

static bool is_removed(const struct comparison *pair, size_t from, size_t to)
{
    return from < pair->before.count &&
           *common(pair, from + 1, to) == *common(pair, from, to);
}

/** Lists every line of both texts once, behind its mark. */
static void mark_lines(const struct comparison *pair, struct strings *marked)
{
    struct text all = {0};
    size_t from = 0;
    size_t to = 0;

    while (from < pair->before.count || to < pair->after.count) {
        if (same(pair, from, to)) {
            text_printf(&all, " %s\n", pair->before.items[from++]);
            to++;
        } else if (is_removed(pair, from, to)) {
            text_printf(&all, "-%s\n", pair->before.items[from++]);
        } else if (to < pair->after.count) {
            text_printf(&all, "+%s\n", pair->after.items[to]);
            to++;
        }
    }
    strings_split(marked, text_string(&all), "\n");
    text_free(&all);
}

static bool is_near_change(const struct strings *marked, size_t index,
                           size_t context)
{
    for (size_t i = 0; i < marked->count; i++) {
        size_t distance = i > index ? i - index : index - i;

        if (marked->items[i][0] != ' ' && distance <= context) {
            return true;
        }
    }
    return false;
}

void add_diff(struct text *diff, const char *before, const char *after,
              size_t context)
{
    struct comparison pair = {0};
    struct strings marked = {0};
    size_t unshown = 0; /* The line after the last one shown. */

    strings_split(&pair.before, before, "\n");
    strings_split(&pair.after, after, "\n");
    fill_table(&pair);
    mark_lines(&pair, &marked);
    for (size_t i = 0; i < marked.count; i++) {
        const char *line = marked.items[i];

        if (is_near_change(&marked, i, context)) {
            text_add(diff, unshown > 0 && unshown < i ? "@@ ... @@\n" : "");
            text_printf(diff, "%s\n", is_blank(line) ? "" : line);
            unshown = i + 1;
        }
    }
    strings_free(&marked);
    strings_free(&pair.before);
    strings_free(&pair.after);
    free(pair.table);
}
