#include "answer.h"

#include "lines.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Besides ASCII: no-break and ideographic spaces, the ideographic comma, an
 * arrow, curly quotes, and a byte order mark that strayed from the start. */
static const char *const separators[] = {
    " ",      "\t",     "\r",     ",",      ";",      "|",      "\"",
    "'",      "`",      "[",      "]",      "->",     "\u00A0", "\u3000",
    "\u3001", "\u2192", "\u2018", "\u2019", "\u201C", "\u201D", "\uFEFF"};

/** Lower-cases, and turns the full-width forms, U+FF01 to U+FF5E, to ASCII. */
static struct text fold(const char *typed)
{
    const unsigned char *byte = (const unsigned char *)typed;
    struct text folded = {0};

    while (*byte != '\0') {
        int character = *byte++;

        if (character == 0xEF && (byte[0] == 0xBC || byte[0] == 0xBD) &&
            byte[1] > 0x7F) {
            character = ' ' + (byte[0] - 0xBC) * 64 + (byte[1] - 0x80);
            byte += 2;
        }
        text_printf(&folded, "%c", tolower(character));
    }
    return folded;
}

static size_t separator_length(const char *text)
{
    for (size_t i = 0; i < sizeof separators / sizeof *separators; i++) {
        if (after_prefix(text, separators[i]) != NULL) {
            return strlen(separators[i]);
        }
    }
    return 0;
}

static bool in_mid_order(const struct text *orders)
{
    return orders->length > 0 && orders->bytes[orders->length - 1] != '\n';
}

static void end_order(struct text *orders)
{
    text_add(orders, in_mid_order(orders) ? "\n" : "");
}

static void add_words(struct text *orders, const char *line)
{
    while (*line != '\0' && *line != '#') {
        size_t length = 0;

        while (line[length] != '\0' && separator_length(line + length) == 0) {
            length++;
        }
        if (length == 2 && after_prefix(line, "or") != NULL) {
            end_order(orders);
        } else if (length > 0) {
            text_add(orders, in_mid_order(orders) ? " " : "");
            text_append(orders, line, length);
        }
        line += length + separator_length(line + length);
    }
}

struct text answer_orders(const char *typed, bool by_line)
{
    struct text folded = fold(typed);
    struct lines lines = {.rest = text_string(&folded)};
    struct text orders = {0};

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        add_words(&orders, line);
        if (by_line) {
            end_order(&orders);
        }
    }
    end_order(&orders);
    text_free(&folded);
    return orders;
}

/** Returns the first of `some` orders that is not among `all`, or NULL. */
static const char *first_stranger(const char *some, const char *all)
{
    for (; *some != '\0'; some += strcspn(some, "\n") + 1) {
        size_t length = strcspn(some, "\n") + 1;
        const char *each = all;

        while (*each != '\0' && strncmp(each, some, length) != 0) {
            each += strcspn(each, "\n") + 1;
        }
        if (*each == '\0') {
            return some;
        }
    }
    return NULL;
}

bool orders_within(const char *some, const char *all)
{
    return first_stranger(some, all) == NULL;
}

int orders_count(const char *orders)
{
    int count = 0;

    for (; *orders != '\0'; orders++) {
        count += *orders == '\n';
    }
    return count;
}

/** Counts the bytes of whole words that two orders share at the start. */
static size_t shared_length(const char *order, const char *other)
{
    size_t shared = 0;

    for (;;) {
        size_t end = shared + strcspn(order + shared, " \n");

        if (strncmp(order, other, end) != 0 ||
            strchr(" \n", other[end]) == NULL) {
            return shared;
        }
        shared = end + 1;
        if (order[end] == '\n' || other[end] == '\n') {
            return shared;
        }
    }
}

static void point_at_mistake(struct verdict *verdict, const char *order,
                             const char *right)
{
    char *shown = format("%.*s ", (int)strcspn(order, "\n"), order);
    size_t best = 0;

    for (; *right != '\0'; right += strcspn(right, "\n") + 1) {
        size_t shared = shared_length(order, right);

        best = shared > best ? shared : best;
    }
    verdict_say(verdict, "Expected",
                shown[best] == '\0' ? "more: it is right as far as it goes"
                : best == 0         ? "something else first"
                            : "the same up to the mark, but not from there");
    verdict_point(verdict, "Got", shown, best);
    free(shown);
}

/** Whether `length` bytes of `typed` have an order's letters, with fewer gaps.
 */
static bool is_run_together(const char *typed, size_t length, const char *order)
{
    int surplus[UCHAR_MAX + 1] = {0};

    for (size_t i = 0; i < length; i++) {
        surplus[(unsigned char)typed[i]]++;
    }
    for (; *order != '\n'; order++) {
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
static bool lacks_spaces(const char *given, const char *right)
{
    const char *stranger = first_stranger(given, right);

    return stranger != NULL &&
           (is_run_together(stranger, strcspn(stranger, " \n"), right) ||
            is_run_together(stranger, strcspn(stranger, "\n"), right));
}

static void explain_mistake(struct verdict *verdict, const char *given,
                            const char *right, const char *solution)
{
    const char *stranger = first_stranger(given, right);
    char *rule = field_of(solution, "# Rule: ");

    text_add(&verdict->summary,
             stranger != NULL ? "not what it prints" : "an order is missing");
    verdict_say(verdict, "Rule", rule);
    if (stranger != NULL) {
        point_at_mistake(verdict, stranger, right);
    } else {
        verdict_say(
            verdict, "Expected",
            "every possible order; yours can happen, but there is more");
        verdict_quote(verdict, "Got", given, 8);
    }
    free(rule);
}

/** A race may be answered one order a line, with no "or". */
static bool is_order_a_line(const char *typed, const char *right)
{
    struct text orders = answer_orders(typed, true);
    const char *first = text_string(&orders);
    bool starts_well = *first != '\0' && first_stranger(first, right) != first;

    text_free(&orders);
    return starts_well;
}

void answer_grade(struct verdict *verdict, const char *typed,
                  const char *solution)
{
    struct text right = answer_orders(solution, false);
    const char *all = text_string(&right);
    struct text given = answer_orders(typed, is_order_a_line(typed, all));
    const char *some = text_string(&given);

    if (*all == '\0') {
        verdict->inconclusive = true;
        text_add(&verdict->summary, "its solution is missing");
    } else if (*some == '\0') {
        text_add(&verdict->summary, "no answer yet");
        verdict_say(
            verdict, "Expected",
            "what the puzzle prints, on lines that do not start with #");
        verdict_say(verdict, "Got", "(nothing)");
    } else if (orders_within(some, all) && orders_within(all, some)) {
        verdict->passed = true;
        text_add(&verdict->summary, "that is what it prints");
    } else if (lacks_spaces(some, all)) {
        text_add(&verdict->summary, "it needs spaces");
        verdict_say(verdict, "Expected",
                    "separate words: put spaces between the things it prints");
        verdict_quote(verdict, "Got", some, 8);
    } else {
        explain_mistake(verdict, some, all, solution);
    }
    text_free(&given);
    text_free(&right);
}
