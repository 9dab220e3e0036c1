#include "verdict.h"

#include "lines.h"

#include <stdlib.h>
#include <string.h>

enum {
    INDENT = 13,
    WIDTH = 80 - INDENT,
    LONGEST_QUOTE = 200,
    /* A long line is cut to a window, with this much before the caret. */
    LEAD_IN = 24,
    WINDOW = WIDTH - 8,
    /* A cut is made between words, unless that would lose more than this. */
    LONGEST_WORD = 15
};

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/** Control characters are masked: the text may be anything a program printed.
 */
static void add_row(struct verdict *verdict, const char *label,
                    const char *text, size_t length)
{
    text_printf(&verdict->body, "  %s%-*s", label,
                INDENT - 2 - (int)strlen(label), *label != '\0' ? ":" : "");
    for (size_t i = 0; i < length; i++) {
        bool is_control = (unsigned char)text[i] < ' ' && text[i] != '\t';

        text_append(&verdict->body, is_control ? "?" : &text[i], 1);
    }
    text_add(&verdict->body, "\n");
}

/** A word longer than the row, such as a path, is left whole. */
static size_t row_length(const char *text)
{
    size_t length = strnlen(text, WIDTH + 1);

    if (length <= WIDTH) {
        return length;
    }
    do {
        length--;
    } while (length > 0 && text[length] != ' ');
    return length > 0 ? length : strcspn(text, " ");
}

void verdict_say(struct verdict *verdict, const char *label, const char *text)
{
    text_printf(&verdict->words, "%s\n", text);
    do {
        size_t length = row_length(text);

        add_row(verdict, label, text, length);
        text += length + (text[length] == ' ');
        label = "";
    } while (*text != '\0');
}

void verdict_printf(struct verdict *verdict, const char *label,
                    const char *pattern, ...)
{
    va_list arguments;

    va_start(arguments, pattern);
    char *paragraph = vformat(pattern, arguments);
    va_end(arguments);
    verdict_say(verdict, label, paragraph);
    free(paragraph);
}

void verdict_abstain(struct verdict *verdict, const char *cause, ...)
{
    va_list arguments;

    va_start(arguments, cause);
    char *paragraph = vformat(cause, arguments);
    va_end(arguments);
    verdict_free(verdict);
    *verdict = (struct verdict){.inconclusive = true};
    text_add(&verdict->summary, "not graded");
    verdict_say(verdict, "Cause", paragraph);
    free(paragraph);
}

void verdict_quote(struct verdict *verdict, const char *label,
                   const char *lines, int most)
{
    struct lines reader = {.rest = lines};
    int count = 0;

    for (const char *line; (line = next_line(&reader)) != NULL; count++) {
        if (count < most) {
            text_printf(&verdict->words, "%s\n", line);
            add_row(verdict, count == 0 ? label : "", line,
                    strnlen(line, LONGEST_QUOTE));
        }
    }
    if (count > most) {
        verdict_say(verdict, "", "(and more)");
    }
}

static size_t window_start(const char *text, size_t offset)
{
    size_t start = offset >= WINDOW - LONGEST_WORD ? offset - LEAD_IN : 0;

    for (size_t i = start; start > 0 && i <= start + LONGEST_WORD; i++) {
        if (text[i - 1] == ' ') {
            return i;
        }
    }
    while (start > 0 && continues_character(text[start])) {
        start--;
    }
    return start;
}

static size_t window_length(const char *text)
{
    size_t length = strnlen(text, WINDOW);

    for (size_t i = length; text[length] && i > length - LONGEST_WORD; i--) {
        if (text[i] == ' ') {
            return i;
        }
    }
    while (continues_character(text[length])) {
        length++;
    }
    return length;
}

static void add_window(struct verdict *verdict, const char *label,
                       const char *text, size_t start)
{
    size_t length = window_length(text + start);
    struct text row = {0};

    text_printf(&row, "%s%.*s%s", start > 0 ? "... " : "", (int)length,
                text + start, text[start + length] != '\0' ? " ..." : "");
    text_add(&row, *text == '\0' ? "(nothing)" : "");
    text_printf(&verdict->words, "%s\n", text);
    add_row(verdict, label, row.bytes, row.length);
    text_free(&row);
}

void verdict_point(struct verdict *verdict, const char *label, const char *text,
                   size_t offset)
{
    size_t start = window_start(text, offset);
    int column = start > 0 ? 4 : 0;

    for (size_t i = start; i < offset; i++) {
        column += !continues_character(text[i]);
    }
    add_window(verdict, label, text, start);
    text_printf(&verdict->body, "%*s^ first difference\n", INDENT + column, "");
}

void verdict_compare(struct verdict *verdict, const char *expected,
                     const char *got)
{
    verdict_contrast(verdict, "Expected", expected, "Got", got);
}

void verdict_contrast(struct verdict *verdict, const char *first_label,
                      const char *expected, const char *second_label,
                      const char *got)
{
    size_t same = 0;

    while (got[same] != '\0' && got[same] == expected[same]) {
        same++;
    }
    add_window(verdict, first_label, expected, window_start(got, same));
    verdict_point(verdict, second_label, got, same);
}

const char *verdict_word(const struct verdict *verdict)
{
    return verdict->passed ? "PASS" : verdict->inconclusive ? "ERROR" : "FAIL";
}

void verdict_free(struct verdict *verdict)
{
    text_free(&verdict->summary);
    text_free(&verdict->body);
    text_free(&verdict->words);
    strings_free(&verdict->own_files);
}
