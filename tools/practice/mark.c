#include "mark.h"

#include "typing.h"

#include <ctype.h>
#include <string.h>

/*
 * Programs print numbers, "or" and "#" too, so no one way to read a guess will
 * do. We try each, and keep the first of those that get furthest, or the first
 * that does not garble the output itself.
 */
static const unsigned readings[] = {
    CUTS_COMMENTS | CUTS_NUMBERING | SPLITS_AT_OR,
    CUTS_COMMENTS | SPLITS_AT_OR,
    CUTS_COMMENTS | CUTS_NUMBERING | SPLITS_AT_OR | SPLITS_AT_LINES,
    CUTS_COMMENTS | SPLITS_AT_OR | SPLITS_AT_LINES,
    SPLITS_AT_OR,
    CUTS_NUMBERING,
    0};

/** One reading of a guess, held against the orders. */
struct comparison {
    unsigned reading;
    struct strings given;
    size_t stranger; /* The first given order that cannot happen, or count. */
    size_t nearest;  /* The order that shares the most with it. */
    size_t shared;   /* How many bytes that is. */
    size_t progress; /* The same, with those of the given orders before it. */
};

static bool is_possible(const struct comparison *comparison)
{
    return comparison->given.count > 0 &&
           comparison->stranger == comparison->given.count;
}

/** Counts the bytes of whole words that two orders share at the start. */
static size_t shared_length(const char *order, const char *other)
{
    size_t shared = 0;

    for (size_t i = 0; order[i] != '\0' && order[i] == other[i]; i++) {
        shared = order[i] == ' ' ? i + 1 : shared;
    }
    return shared;
}

/** Returns whether `order` is among `right`, and notes the nearest. */
static bool find_nearest(struct comparison *comparison, const char *order,
                         const struct strings *right)
{
    comparison->shared = 0;
    comparison->nearest = 0;
    for (size_t i = 0; i < right->count; i++) {
        size_t shared = shared_length(order, right->items[i]);
        bool is_same = strcmp(order, right->items[i]) == 0;

        if (is_same || shared > comparison->shared) {
            comparison->shared = shared;
            comparison->nearest = i;
        }
        if (is_same) {
            return true;
        }
    }
    return false;
}

static void compare(struct comparison *comparison, const struct strings *right)
{
    const struct strings *given = &comparison->given;

    for (; comparison->stranger < given->count; comparison->stranger++) {
        bool is_found =
            find_nearest(comparison, given->items[comparison->stranger], right);

        comparison->progress += comparison->shared;
        if (!is_found) {
            return;
        }
    }
}

/** Whether a reading would cut a program's own numbering, say, as a list's. */
static bool garbles(unsigned reading, const struct strings *outputs,
                    const struct strings *right,
                    const struct spelling *spelling)
{
    struct strings read = {0};

    if (right->count == 0) {
        return false;
    }
    read_orders(&read, outputs->items[0], spelling,
                reading & (CUTS_COMMENTS | CUTS_NUMBERING));
    bool differs =
        read.count > 0 && strcmp(read.items[0], right->items[0]) != 0;

    strings_free(&read);
    return differs;
}

static struct comparison best_reading(const char *guess,
                                      const struct strings *outputs,
                                      const struct strings *right,
                                      const struct spelling *spelling)
{
    struct comparison best = {0};

    for (size_t i = 0;
         i < sizeof readings / sizeof *readings && !is_possible(&best); i++) {
        struct comparison next = {.reading = readings[i]};

        if (right->count == 1 && (readings[i] & SPLITS_AT_LINES)) {
            continue;
        }
        read_orders(&next.given, guess, spelling, readings[i]);
        compare(&next, right);
        if (i == 0 || is_possible(&next) || next.progress > best.progress ||
            (next.progress == best.progress &&
             garbles(best.reading, outputs, right, spelling) &&
             !garbles(next.reading, outputs, right, spelling))) {
            strings_free(&best.given);
            best = next;
        } else {
            strings_free(&next.given);
        }
    }
    return best;
}

/** Whether `length` bytes of `typed` are an order's letters, with fewer gaps.
 */
static bool is_run_together(const char *typed, size_t length, const char *order)
{
    int surplus[UCHAR_MAX + 1] = {0};

    for (size_t i = 0; i < length; i++) {
        surplus[(unsigned char)typed[i]]++;
    }
    for (; *order != '\0'; order++) {
        surplus[(unsigned char)*order]--;
    }
    for (int byte = 0; byte <= UCHAR_MAX; byte++) {
        if (byte != ' ' && surplus[byte] != 0) {
            return false;
        }
    }
    return surplus[' '] < 0;
}

/** It looks at the letters and not their order, so it gives nothing away. */
static bool lacks_spaces(const char *typed, const char *order)
{
    return is_run_together(typed, strcspn(typed, " ") + 1, order) ||
           is_run_together(typed, strlen(typed), order);
}

/** Counts the lines of `output` whose words all lie in `shared` bytes. */
static void place_mistake(struct mark *mark, const char *output, size_t shared,
                          const struct spelling *spelling)
{
    struct strings lines = {0};

    strings_split(&lines, output, "\n");
    for (; mark->line < lines.count; mark->line++) {
        struct text words = words_of(lines.items[mark->line], spelling);
        size_t end = mark->agreed + words.length;

        text_free(&words);
        if (end > shared) {
            break;
        }
        mark->agreed = end;
    }
    strings_free(&lines);
}

/**
 * Finds the line of `output` that `rest` begins with: the longest, and the next
 * such after the mistake if there is one.
 */
static void place_instead(struct mark *mark, const char *output,
                          const char *rest, const struct spelling *spelling)
{
    struct strings lines = {0};
    size_t longest = 0;

    strings_split(&lines, output, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        size_t line = (mark->line + i) % lines.count;
        struct text words = words_of(lines.items[line], spelling);

        if (words.length > longest && starts_with(rest, words.bytes)) {
            longest = words.length;
            mark->instead = line + 1;
        }
        text_free(&words);
    }
    strings_free(&lines);
}

/** Whether it is only marks, such as "?", and not those that are printed. */
static bool is_wordless(const struct comparison *best, const char *nearest)
{
    for (size_t i = 0; i < best->given.count; i++) {
        for (const char *at = best->given.items[i]; *at != '\0'; at++) {
            if (*at != ' ' &&
                (!ispunct((unsigned char)*at) || strchr(nearest, *at))) {
                return false;
            }
        }
    }
    return true;
}

static void find_missing(struct mark *mark, const struct strings *given,
                         const struct strings *right)
{
    for (size_t i = 0; i < right->count && mark->result == MARK_RIGHT; i++) {
        if (!strings_contain(given, right->items[i])) {
            mark->result = MARK_INCOMPLETE;
            mark->order = i;
        }
    }
}

/** Reads the guess again, to quote it in the case in which it was typed. */
static struct text quote_guess(const char *guess, const struct comparison *best,
                               struct spelling spelling)
{
    struct strings given = {0};
    struct text quoted = {0};

    spelling.keeps_case = true;
    read_orders(&given, guess, &spelling, best->reading);
    for (size_t i = 0; i < given.count; i++) {
        if (is_possible(best) || i == best->stranger) {
            text_printf(&quoted, "%s%s", quoted.length > 0 ? "or " : "",
                        given.items[i]);
        }
    }
    strings_free(&given);
    return quoted;
}

struct mark mark_guess(const char *guess, const struct strings *outputs,
                       enum demand demand, const char *source)
{
    struct spelling spelling = spelling_for(outputs, source);
    struct strings right = {0};

    for (size_t i = 0; i < outputs->count; i++) {
        struct text words = words_of(outputs->items[i], &spelling);

        strings_add(&right, text_string(&words));
        text_free(&words);
    }
    struct comparison best = best_reading(guess, outputs, &right, &spelling);
    struct mark mark = {.order = best.nearest,
                        .guess = quote_guess(guess, &best, spelling)};

    if (right.count == 0) {
        mark.result = MARK_UNKNOWN;
    } else if (is_wordless(&best, right.items[mark.order])) {
        mark.result = MARK_EMPTY;
    } else if (is_possible(&best)) {
        mark.agreed = mark.guess.length;
        if (demand == EVERY_ORDER) {
            find_missing(&mark, &best.given, &right);
        }
    } else {
        const char *stranger = best.given.items[best.stranger];

        mark.result = lacks_spaces(stranger, right.items[mark.order])
                          ? MARK_UNSPACED
                          : MARK_WRONG;
        place_mistake(&mark, outputs->items[mark.order], best.shared,
                      &spelling);
        place_instead(&mark, outputs->items[mark.order], stranger + mark.agreed,
                      &spelling);
    }
    strings_free(&best.given);
    strings_free(&right);
    return mark;
}

void mark_free(struct mark *mark)
{
    text_free(&mark->guess);
}

const char *mark_sentence(const struct mark *mark)
{
    switch (mark->result) {
    case MARK_RIGHT:
        return "That is what it prints.";
    case MARK_INCOMPLETE:
        return "That can happen, but so can another order. Give them all, with "
               "\"or\" between them.";
    case MARK_UNSPACED:
        return "Put spaces between the things that it prints.";
    case MARK_EMPTY:
        return "There is no answer yet.";
    case MARK_UNKNOWN:
        return "The guess cannot be marked.";
    default:
        return mark->agreed == mark->guess.length
                   ? "That is right as far as it goes, but there is more."
               : mark->agreed == 0 ? "Something else comes first."
                                   : "That begins well, but then goes wrong.";
    }
}

struct strings key_outputs(const char *key)
{
    struct strings outputs = {0};

    read_orders(&outputs, key, &(struct spelling){0},
                CUTS_COMMENTS | SPLITS_AT_OR);
    for (size_t i = 0; i < outputs.count; i++) {
        for (char *gap = outputs.items[i]; (gap = strchr(gap, ' ')) != NULL;) {
            *gap = '\n';
        }
    }
    return outputs;
}

struct text key_rule(const char *key)
{
    const char *heading = strstr(key, "# Rule: ");
    const char *rule = heading != NULL ? heading + strlen("# Rule: ") : "";
    struct text text = {0};

    text_append(&text, rule, strcspn(rule, "\r\n"));
    return text;
}
