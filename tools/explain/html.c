/* The site's player as one page, with a table for readers without scripts. */
#include "report/report.h"

#include <inttypes.h>

/** tools/site/player/page.html, with all that it includes; see embed.cmake. */
extern const unsigned char player_page[];

/** Writes `before`, at most `most` units of escaped text, and `after`. */
static void write_element(struct page *page, const char *before,
                          const char *text, size_t most, const char *after)
{
    const char *end = skip_units(text, most);

    fputs(before, page->file);
    while (text < end) {
        unsigned character = next_character(&text);

        if (character == '\n' || (character >= ' ' && character <= '~' &&
                                  !strchr("<>&\"", (int)character))) {
            fputc((int)character, page->file);
        } else {
            fprintf(page->file, "&#%u;", character);
        }
    }
    fputs(after, page->file);
}

static void write_steps(struct page *page, const struct run *run)
{
    const struct print *print = run->prints.items;

    for (size_t i = 0; i < run->vm.recording.steps.count; i++) {
        const struct step *step = &run->vm.recording.steps.items[i];

        fprintf(page->file,
                "\n<tr class=\"%s\"><td>%" PRIu64 " ms, turn %" PRIu64
                ", %s<td>%.0d",
                step_names[step->kind], step->moment.ms, step->moment.turn,
                step->moment.phase, step->line);
        write_element(page, "<td>", tell_step(page, run, step), SIZE_MAX, "");
        if (step->kind == STEP_PRINT) {
            size_t length =
                unit_count(print->text) - ends_with(print->text, "\n");

            write_element(page, " <samp>", print++->text,
                          length < LONGEST_LINE ? length : LONGEST_LINE,
                          "</samp>");
        }
    }
}

static void write_tables(struct page *page, const struct selection *selection)
{
    struct survey *survey = selection->survey;
    const struct refusal *refusal = &selection->refusal;

    fputs("<pre class=\"program\">", page->file);
    for (const char *line = selection->puzzle->source; *line != '\0';) {
        size_t size = strcspn(line, "\n");

        /* The style sheet turns each `i` into a line number. */
        write_element(page, "<i></i>", line, units_between(line, line + size),
                      "\n");
        line += size + (line[size] == '\n');
    }
    fputs("</pre>", page->file);
    for (size_t i = selection->first; i < selection->end; i++) {
        write_element(page, "\n<details class=\"trace\"><summary>",
                      survey->order_count == 1
                          ? "Every step"
                          : SAY(page, "Order %zu: %s", i + 1,
                                tell_condition(page, survey, i, " and ")),
                      SIZE_MAX,
                      "</summary><table><thead><tr><th>when<th>line<th>what "
                      "happens<tbody>");
        write_steps(page, replay_for_player(page, survey, i));
        fputs("</table></details>", page->file);
    }
    write_element(page, "\n<p>",
                  SAY(page, "%s %s", verdict_of(page, selection),
                      tell_files(page, selection->puzzle)),
                  SIZE_MAX, "</p>");
    if (refusal->message != NULL) {
        write_element(page,
                      SAY(page, "\n<p class=\"refusal\">%s",
                          refusal->at.line > 0
                              ? SAY(page, "Line %d: ", refusal->at.line)
                              : ""),
                      refusal->message, SIZE_MAX, "</p>");
    }
}

/** Copies the template up to a marker, and returns what follows that. */
static const char *copy_until(FILE *file, const char *text, const char *marker)
{
    const char *found = strstr(text, marker);

    fwrite(text, 1, (size_t)(found - text), file);
    return found + strlen(marker);
}

void write_html(struct page *page, const struct selection *selection)
{
    const char *rest =
        copy_until(page->file, (const char *)player_page, "@recording@");

    write_json(page, selection);
    rest = copy_until(page->file, rest, "@table@");
    write_tables(page, selection);
    fputs(rest, page->file);
}
