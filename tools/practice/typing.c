#include "typing.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char plain_separators[] = " \t\r\n,;:|\"'`[]{}>*";

/* No-break and ideographic spaces, the ideographic comma and full stop, arrows,
 * dashes, bullets, quotes, and a byte order mark that strayed from the start.
 */
static const char *const wide_separators[] = {
    "\u00A0", "\u3000", "\u3001", "\u3002", "\u2192", "\u21D2", "\u27F6",
    "\u2794", "\u279C", "\u2013", "\u2014", "\u2022", "\u00B7", "\u30FB",
    "\u2018", "\u2019", "\u201C", "\u201D", "\u300C", "\u300D", "\uFEFF"};

/* What people put between the lines. None of these can reverse an order. */
static const char *const joiners[] = {"then",   "and",      "next", "finally",
                                      "before", "followed", "by"};

enum {
    JOINERS = sizeof joiners / sizeof *joiners
};

/** Returns a word's bit among the joiners, or 0. */
static unsigned joiner_bit(const char *word, size_t length)
{
    for (unsigned i = 0; i < JOINERS; i++) {
        if (length == strlen(joiners[i]) &&
            strncasecmp(word, joiners[i], length) == 0) {
            return 1U << i;
        }
    }
    return 0;
}

/** Whether `mark` is at `at`, between two letters of `text`, as in "don't". */
static bool is_inside_word(const char *text, const char *at, const char *mark)
{
    return at > text && starts_with(at, mark) &&
           isalpha((unsigned char)at[-1]) &&
           isalpha((unsigned char)at[strlen(mark)]);
}

/** Turns apostrophes and the full-width forms, U+FF01 to U+FF5E, to ASCII. */
static struct text narrowed(const char *typed, const struct spelling *spelling)
{
    const unsigned char *byte = (const unsigned char *)typed;
    struct text narrow = {0};

    while (*byte != '\0') {
        int character = *byte++;

        if (character == 0xEF && (byte[0] == 0xBC || byte[0] == 0xBD) &&
            byte[1] > 0x7F) {
            character = ' ' + (byte[0] - 0xBC) * 64 + (byte[1] - 0x80);
            byte += 2;
        } else if (is_inside_word(typed, (const char *)byte - 1, "\u2019")) {
            character = '\'';
            byte += 2;
        }
        character = spelling->keeps_case ? character : tolower(character);
        text_append(&narrow, &(char){(char)character}, 1);
    }
    return narrow;
}

static size_t separator_length(const char *text)
{
    if ((unsigned char)*text < 0x80) {
        return *text != '\0' && strchr(plain_separators, *text) != NULL;
    }
    for (size_t i = 0; i < sizeof wide_separators / sizeof(char *); i++) {
        if (starts_with(text, wide_separators[i])) {
            return strlen(wide_separators[i]);
        }
    }
    return 0;
}

static size_t comment_length(const char *text)
{
    if (*text == '#' || starts_with(text, "//")) {
        return strcspn(text, "\n");
    }
    if (!starts_with(text, "/*")) {
        return 0;
    }
    const char *end = strstr(text + 2, "*/");

    return end != NULL ? (size_t)(end + 2 - text) : strlen(text);
}

/** Measures a list's numbering, if an item follows. */
static size_t numbering_length(const char *text)
{
    size_t open = *text == '(';
    size_t digits = strspn(text + open, "0123456789");
    const char *mark = text + open + digits;
    size_t mark_length = *mark != '\0' && strchr(".):", *mark) != NULL;

    if (starts_with(mark, "\u3001")) {
        mark_length = strlen("\u3001");
    }
    const char *item = mark + mark_length;

    if (digits == 0 || mark_length == 0 ||
        strchr("\n", item[strspn(item, " \t\r")]) != NULL) {
        return 0;
    }
    return (size_t)(item - text);
}

struct reader {
    const struct spelling *spelling;
    unsigned reading;
    struct text order;
    struct strings *orders;
    bool is_alone; /* The word has a line to itself, so it joins nothing. */
};

static void end_order(struct reader *reader)
{
    if (reader->order.length > 0) {
        strings_add(reader->orders, reader->order.bytes);
    }
    reader->order.length = 0;
}

static void add_word(struct reader *reader, const char *word, size_t length)
{
    if ((reader->reading & SPLITS_AT_OR) && length == 2 &&
        strncasecmp(word, "or", 2) == 0) {
        end_order(reader);
    } else if (length > 0 &&
               (reader->is_alone ||
                !(reader->spelling->joiners & joiner_bit(word, length)))) {
        text_append(&reader->order, word, length);
        text_add(&reader->order, " ");
    }
}

/** Leaves off bullets, full stops and the shafts of arrows, but not a sign. */
static void add_bare_word(struct reader *reader, const char *word,
                          size_t length)
{
    while (length > 0 && strchr("-=.", word[length - 1]) != NULL) {
        length--;
    }
    while (length > 0 && strchr("-=+", *word) != NULL &&
           !(*word == '-' && isdigit((unsigned char)word[1]))) {
        word++;
        length--;
    }
    add_word(reader, word, length);
}

/** Measures what ends a word here, if anything does. */
static size_t gap_length(const struct reader *reader, const char *text)
{
    size_t comment = reader->reading & CUTS_COMMENTS ? comment_length(text) : 0;

    return comment > 0 ? comment
           : reader->spelling->is_word[(unsigned char)*text]
               ? 1
               : separator_length(text);
}

static void read_words(struct reader *reader, const char *typed)
{
    struct text narrow = narrowed(typed, reader->spelling);
    const char *text = text_string(&narrow);

    for (const char *word = text; *word != '\0';) {
        word += reader->reading & CUTS_NUMBERING ? numbering_length(word) : 0;

        const char *end = word;

        while (*end != '\0' && (gap_length(reader, end) == 0 ||
                                is_inside_word(text, end, "'"))) {
            end++;
        }
        size_t gap = gap_length(reader, end);

        reader->is_alone =
            (word == text || word[-1] == '\n') && strchr("\r\n", *end) != NULL;
        add_bare_word(reader, word, (size_t)(end - word));
        if (gap == 1 && reader->spelling->is_word[(unsigned char)*end]) {
            add_word(reader, end, 1);
        } else if (*end == '\n' && (reader->reading & SPLITS_AT_LINES)) {
            end_order(reader);
        }
        word = end + gap;
    }
    text_free(&narrow);
}

void read_orders(struct strings *orders, const char *typed,
                 const struct spelling *spelling, unsigned reading)
{
    struct reader reader = {
        .spelling = spelling, .reading = reading, .orders = orders};

    read_words(&reader, typed);
    end_order(&reader);
    text_free(&reader.order);
}

struct text words_of(const char *output, const struct spelling *spelling)
{
    struct reader reader = {.spelling = spelling};

    read_words(&reader, output);
    return reader.order;
}

/** Sorts the strings, and counts those that differ. */
static size_t count_distinct(struct strings *list)
{
    size_t count = 0;

    strings_sort(list);
    for (size_t i = 0; i < list->count; i++) {
        count += i == 0 || strcmp(list->items[i], list->items[i - 1]) != 0;
    }
    return count;
}

static size_t count_spelt(const struct strings *lines,
                          const struct spelling *spelling)
{
    struct strings spelt = {0};

    for (size_t i = 0; i < lines->count; i++) {
        struct text words = words_of(lines->items[i], spelling);

        strings_add(&spelt, text_string(&words));
        text_free(&words);
    }
    size_t count = count_distinct(&spelt);

    strings_free(&spelt);
    return count;
}

/** A comma never counts, since everyone puts one between lines. */
static void keep_marks(struct spelling *spelling, const char *output)
{
    for (const unsigned char *at = (const void *)output; *at != '\0'; at++) {
        spelling->is_word[*at] = *at != ',' && ispunct(*at);
    }
}

/** Returns the joiners among a text's words, or those that follow `marks`. */
static unsigned joiners_in(const char *text, const char *marks)
{
    unsigned found = 0;

    for (const char *word = text; *word != '\0';) {
        size_t length = 0;

        while (isalpha((unsigned char)word[length])) {
            length++;
        }
        if (marks == NULL || (word > text && strchr(marks, word[-1]) != NULL)) {
            found |= joiner_bit(word, length);
        }
        word += length > 0 ? length : 1;
    }
    return found;
}

/*
 * A program may print both `a` and `A`, or a line of dashes. To forgive case or
 * marks there would be to call a wrong guess right.
 */
struct spelling spelling_for(const struct strings *outputs, const char *source)
{
    struct spelling spellings[4] = {
        [1].keeps_case = true, [3].keeps_case = true};
    struct strings lines = {0};
    size_t chosen = 0;
    unsigned labels = joiners_in(source, "'\"`");

    strings_add(&lines, ""); /* No other line may come to nothing. */
    for (size_t i = 0; i < outputs->count; i++) {
        strings_split(&lines, outputs->items[i], "\n");
        labels |= joiners_in(outputs->items[i], NULL);
        keep_marks(&spellings[2], outputs->items[i]);
        keep_marks(&spellings[3], outputs->items[i]);
    }
    size_t most = count_spelt(&lines, &spellings[3]);

    while (chosen < 3 && count_spelt(&lines, &spellings[chosen]) < most) {
        chosen++;
    }
    strings_free(&lines);
    spellings[chosen].joiners = ~labels;
    return spellings[chosen];
}
