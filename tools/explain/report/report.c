/* The report for a terminal: a table of the output, notes, and the orders. */
#include "report/report.h"

#include <inttypes.h>

enum {
    LONGEST_PLACE = 20,
    PRINTS_OF_ENDLESS_RUN = 12 /* Enough to see the pattern. */
};

void write_heading(struct page *page)
{
    fputs("turn  phase   queue       asked at  output\n"
          "----  ------  ----------  --------  ------\n",
          page->file);
}

void write_row(struct page *page, const struct print *print, const char *asked)
{
    const struct moment *moment = &print->moment;
    size_t length = unit_count(asked);

    write_folded(
        page,
        SAY(page, "%4" PRIu64 "  %-6s  %-11s %-8s  ", moment->turn,
            moment->phase, moment->queue,
            length > LONGEST_PLACE
                ? SAY(page, "...%s", skip_units(asked, length - LONGEST_PLACE))
                : asked),
        SAY(page, "%s%s", print->is_error ? "(stderr) " : "", print->text));
}

void write_reason(struct page *page, const char *reason)
{
    write_folded(page, "      ", reason);
    fputc('\n', page->file);
}

void write_notes(struct page *page)
{
    for (size_t i = 0; i < page->notes.count; i++) {
        write_folded(page, "", page->notes.items[i].text);
        fputc('\n', page->file);
    }
}

static void write_table(struct page *page, const struct run *run)
{
    const struct print *prints = run->prints.items;
    const struct print *first = prints;
    size_t count = run->prints.count;

    if (run->vm.is_exhausted && count > PRINTS_OF_ENDLESS_RUN) {
        count = PRINTS_OF_ENDLESS_RUN;
    }
    write_heading(page);
    for (size_t i = 0; i < count; i++) {
        int line = prints[i].moment.cause->at.line;

        write_row(page, &prints[i],
                  line > 0 ? SAY(page, "line %d", line) : "-");
        if (i + 1 == count ||
            prints[i + 1].moment.callback != prints[i].moment.callback) {
            write_reason(page, reason_for(page, run, first, &prints[i]));
            first = &prints[i + 1];
        }
        arena_free(&page->arena);
    }
    if (count < run->prints.count) {
        fprintf(page->file, "... and %zu more.\n", run->prints.count - count);
    }
}

static void write_order(struct page *page, const struct survey *survey,
                        size_t index, bool is_shown)
{
    const struct finding *usual = survey->findings.items;
    const struct finding *order = &usual[index];

    fputc('\n', page->file);
    write_folded(page, SAY(page, "  %zu. ", index + 1),
                 abridge(page, order->output, usual->output));
    if (order->result != usual->result) {
        fprintf(page->file, "     with exit code %d\n", order->result);
    }
    write_folded(page, "     ",
                 SAY(page, "%s%s",
                     tell_condition(page, survey, index, "\nand "),
                     is_shown ? ", as above" : ""));
}

static void write_orders(struct page *page, const struct survey *survey,
                         size_t shown)
{
    size_t count = survey->order_count;

    write_folded(page, "", tell_verdict(page, survey));
    if (count == 1) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (i < MOST_ORDERS || i == shown) {
            write_order(page, survey, i, i == shown);
        }
    }
    if (count > MOST_ORDERS) {
        fprintf(page->file, "\n  ... and %zu more, which --orders lists.\n",
                count - MOST_ORDERS);
    }
    fputs("\n--order N explains any of them.\n", page->file);
}

void write_report(struct page *page, struct survey *survey, size_t index)
{
    const struct run *run = survey_replay(survey, index);

    if (run->prints.count > 0) {
        write_table(page, run);
    } else if (run->result >= 0) {
        fputs("It prints nothing.\n", page->file);
    }
    gather_notes(page, survey, run);
    write_notes(page);
    if (run->puzzle->read.count > 0) {
        write_folded(page, "", tell_files(page, run->puzzle));
        fputc('\n', page->file);
    }
    if (run->result >= 0) {
        write_orders(page, survey, index);
        write_reading(page);
    }
}
