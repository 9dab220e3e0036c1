#include "mistake.h"

#include <strings.h>

enum {
    LONGEST_QUOTE = 60
};

static bool is_in(const struct print *print, enum extent extent)
{
    return !print->is_error || extent != STANDARD_OUTPUT;
}

const char *output_of(struct page *page, const struct run *run,
                      enum extent extent)
{
    struct text output = arena_text(&page->arena);

    for (size_t i = 0; i < run->prints.count; i++) {
        const struct print *print = &run->prints.items[i];

        text_add(&output, is_in(print, extent) ? print->text : "");
    }
    if (extent >= WITH_CRASH && run->crash != NULL) {
        text_add(&output,
                 extent == WITH_CRASH ? run->crash : tell_crash(page, run));
    }
    return text_string(&output);
}

/**
 * Returns the print that ends a line, or NULL if there is none. `*line` counts
 * from 0: within the extent before, and in both streams afterwards.
 */
static const struct print *find_print(const struct run *run, enum extent extent,
                                      size_t *line)
{
    size_t left = *line;

    *line = 0;
    for (size_t i = 0; i < run->prints.count; i++) {
        const struct print *print = &run->prints.items[i];

        for (const char *end = print->text; (end = strchr(end, '\n')); end++) {
            if (is_in(print, extent) && left-- == 0) {
                return print;
            }
            ++*line;
        }
    }
    return NULL;
}

static const char *quote(struct page *page, const char *text)
{
    size_t length = strcspn(text, "\n");
    size_t most = (size_t)(skip_units(text, LONGEST_QUOTE) - text);

    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    return SAY(page, "\"%.*s%s\"", (int)(length < most ? length : most), text,
               length > most ? "..." : "");
}

static const char *skip_lines(const char *text, size_t count)
{
    for (; count > 0 && *text != '\0'; count--) {
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    return text;
}

/** Quotes as many words of the guess as the missed line has. */
static const char *tell_guessed(struct page *page, const struct mark *mark,
                                const char *missed)
{
    const char *rest = text_string(&mark->guess) + mark->agreed;
    size_t length = strcspn(rest, " ");

    for (; *missed != '\0' && *missed != '\n'; missed++) {
        if (*missed == ' ' && rest[length] == ' ') {
            length += 1 + strcspn(rest + length + 1, " ");
        }
    }
    return *rest == '\0'
               ? "you stop"
               : SAY(page, "you have %s",
                     quote(page, from_utf8(&page->arena, rest, length)));
}

/** Whether line `inner` is line `outer`, or is indented under it. */
static bool lies_within(const char *source, int inner, int outer)
{
    const char *text = skip_lines(source, (size_t)outer - 1);
    size_t margin = strspn(text, " \t");

    for (; outer < inner; outer++) {
        text = skip_lines(text, 1);
        if (*text != '\n' && strspn(text, " \t") <= margin) {
            return false;
        }
    }
    return outer == inner;
}

/** Returns explain's note on the callback round a line, if that never ran. */
static const char *why_never(struct page *page, const struct survey *survey,
                             const struct run *run, int line)
{
    gather_notes(page, survey, run);
    for (size_t i = 0; i < page->notes.count; i++) {
        const struct note *note = &page->notes.items[i];

        if (note->line > 0 && strstr(note->text, " never ran: ") != NULL &&
            lies_within(survey->puzzle->source, line, note->line)) {
            return SAY(page, " %s", note->text);
        }
    }
    return "";
}

/** Speaks of a `console.log` of what `rest` begins with, if it never ran. */
static const char *tell_unprinted(struct page *page,
                                  const struct survey *survey,
                                  const struct run *run, const char *rest)
{
    static const char call[] = "console.log(";
    const char *output = output_of(page, run, WITH_ERRORS);
    int line = 1;

    for (const char *at = survey->puzzle->source; *at != '\0'; at++) {
        const char *opening = starts_with(at, call) ? at + strlen(call) : "";

        line += *at == '\n';
        if (*opening == '\0' || strchr("'\"`", *opening) == NULL) {
            continue;
        }
        size_t length = strcspn(opening + 1, "'\"`\n");
        const char *label = arena_copy(&page->arena, opening + 1, length);

        if (strncasecmp(rest, label, length) == 0 && rest[length] == ' ' &&
            strstr(output, label) == NULL) {
            return SAY(page, "\nLine %d never prints %s.%s", line,
                       quote(page, label), why_never(page, survey, run, line));
        }
    }
    return "";
}

/** Says what becomes of the line that the guess has at its mistake. */
static const char *tell_instead(struct page *page, const struct survey *survey,
                                const struct run *run, enum extent extent,
                                const struct mark *mark)
{
    const char *rest = text_string(&mark->guess) + mark->agreed;

    if (mark->instead == 0) {
        return tell_unprinted(page, survey, run,
                              from_utf8(&page->arena, rest, strlen(rest)));
    }
    size_t line = mark->instead - 1;
    const char *own =
        quote(page, skip_lines(output_of(page, run, extent), line));

    if (line < mark->line) {
        return SAY(page, "\n%s has come already, and does not come again.",
                   own);
    }
    const struct print *print = find_print(run, extent, &line);

    return print == NULL
               ? SAY(page, "\n%s comes later.", own)
               : SAY(page, "\n%s, from line %d, comes later. %s", own,
                     print->line, reason_for(page, run, print, print));
}

const char *tell_mistake(struct page *page, struct survey *survey,
                         enum extent extent, struct mark *mark)
{
    const struct run *run = survey_replay(survey, mark->order);
    const char *output = output_of(page, run, extent);
    const char *missed = skip_lines(output, mark->line);
    const char *place =
        mark->line == 0 ? "At the start"
                        : SAY(page, "After %s",
                              quote(page, skip_lines(output, mark->line - 1)));
    size_t line = mark->line;
    const struct print *print = find_print(run, extent, &line);
    /* A rule is given only once, so the reasons must be made in order. This
     * line came sooner than the reader thought, so its delays are no news. */
    const char *reason =
        print != NULL
            ? SAY(page, " %s", brief_reason_for(page, run, print, print))
            : "";
    const char *instead = tell_instead(page, survey, run, extent, mark);

    mark->line = line;
    return SAY(page, "%s%s, %s, but it prints %s.%s%s",
               survey->order_count == 1
                   ? ""
                   : SAY(page, "Of its %zu orders, order %zu is the nearest. ",
                         survey->order_count, mark->order + 1),
               place, tell_guessed(page, mark, missed),
               *missed == '\0' ? "no more"
               : print == NULL ? quote(page, missed)
                               : SAY(page, "%s, from line %d",
                                     quote(page, missed), print->line),
               reason, instead);
}
