/* The table of output, and the verdict on its order. */
#include "report/report.h"

#include "fingerprints.h"

#include <inttypes.h>

enum {
    PRINTS_OF_ENDLESS_RUN = 12, /* Enough to see the pattern. */
    MOST_ORDERS = 8,
    MOST_LINES_OF_ORDER = 12
};

/** Once the loop has returned, the trace is back in the script's phase. */
static const char *phase_of(const struct moment *moment)
{
    enum source task = moment->task->source;

    return task == FROM_BEFORE_EXIT || task == FROM_EXIT ? "ending"
                                                         : moment->phase;
}

static const char *columns(struct page *page, const struct moment *moment)
{
    int line = moment->cause->at.line;

    return SAY(page, "%4" PRIu64 "  %-6s  %-10s  %-8s  ", moment->turn,
               phase_of(moment), moment->queue,
               line > 0 && moment->cause->source > FROM_MODULE
                   ? SAY(page, "line %d", line)
                   : "-");
}

static void write_lines(struct page *page, const char *margin, const char *text)
{
    while (*text != '\0') {
        size_t size = strcspn(text, "\n");

        write_folded(page, margin, arena_copy(&page->arena, text, size));
        text += size + (text[size] == '\n');
    }
}

static void report_print(struct page *page, const struct print *print)
{
    write_lines(
        page, columns(page, &print->moment),
        SAY(page, "%s%s", print->is_error ? "(stderr) " : "", print->text));
}

static void report_prints(struct page *page, const struct run *run)
{
    const struct print *prints = run->prints.items;
    size_t count = run->prints.count;

    if (run->vm.is_exhausted && count > PRINTS_OF_ENDLESS_RUN) {
        count = PRINTS_OF_ENDLESS_RUN;
    }
    fputs("turn  phase   queue       asked at  output\n"
          "----  ------  ----------  --------  ------\n",
          page->file);
    for (size_t i = 0; i < count; i++) {
        report_print(page, &prints[i]);
        if (i + 1 == count ||
            prints[i + 1].moment.callback != prints[i].moment.callback) {
            write_folded(page, "      ", reason_for(page, &prints[i].moment));
            fputc('\n', page->file);
        }
        arena_free(&page->arena);
    }
    if (count < run->prints.count) {
        fprintf(page->file, "... and %zu more.\n", run->prints.count - count);
    }
}

static void report_ending(struct page *page, const struct run *run)
{
    if (run->crash != NULL) {
        write_lines(page, "", run->crash);
        write_folded(page, "",
                     SAY(page,
                         "Nothing dealt with that throw or rejection, so the "
                         "process ends with code %d, and whatever was still "
                         "queued never runs %s.",
                         run->exit_code, cite(page, 12)));
    } else if (run->exit_code != 0) {
        write_folded(
            page, "",
            SAY(page, "The process ends with code %d%s %s.", run->exit_code,
                run->has_exit_code ? ""
                                   : ", as its top-level await never settled",
                cite(page, 12)));
    }
    if (run->vm.has_read_clock) {
        write_folded(page, "",
                     "The puzzle reads the clock, which is simulated. Any time "
                     "that it prints will differ a little in Node.");
    }
    if (run->vm.has_worked_long) {
        write_folded(
            page, "",
            "The puzzle computes for long enough to move the clock. How "
            "far is a guess, so allow for it with --stall.");
    }
}

void report_run(struct page *page, const struct run *run)
{
    if (run->prints.count > 0) {
        report_prints(page, run);
    } else if (run->vm.refusal.message == NULL) {
        fputs("It prints nothing.\n", page->file);
    }
    if (run->vm.refusal.message == NULL) {
        report_ending(page, run);
    }
}

/** Returns up to `most` lines of an output, joined by " | ". */
static const char *join_lines(struct page *page, const char *output,
                              size_t most)
{
    struct builder joined = {.arena = &page->arena};

    for (size_t i = 0; *output != '\0'; i++) {
        size_t size = strcspn(output, "\n");

        build(&joined, i > 0 ? " | " : "");
        if (i == most) {
            build(&joined, "...");
            break;
        }
        build_bytes(&joined, output, size);
        output += size + 1;
    }
    return built(&joined);
}

/** A long order is shown from just before it first parts from `usual`. */
static const char *abridge(struct page *page, const char *output,
                           const char *usual)
{
    const char *start = output;
    const char *line = output;
    size_t shared = 0;

    for (size_t i = 0; output[i] != '\0' && output[i] == usual[i]; i++) {
        if (output[i] == '\n') {
            start = line;
            line = output + i + 1;
            shared++;
        }
    }
    if (shared <= MOST_LINES_OF_ORDER / 2 || *line == '\0') {
        return *output != '\0' ? join_lines(page, output, MOST_LINES_OF_ORDER)
                               : "(nothing)";
    }
    return SAY(page, "... | %s", join_lines(page, start, MOST_LINES_OF_ORDER));
}

static void report_order(struct page *page, const struct explorer *explorer,
                         size_t index)
{
    const struct order *order = explorer_order(explorer, index);
    const struct order *usual = explorer_order(explorer, 0);
    char decision[DECISION_TEXT_SIZE];

    fputc('\n', page->file);
    write_folded(page, SAY(page, "  %zu. ", index + 1),
                 abridge(page, order->output, usual->output));
    if (order->exit_code != usual->exit_code) {
        fprintf(page->file, "     with exit code %d\n", order->exit_code);
    }
    if (order->decisions.count == 0) {
        fputs("     if nothing is late, as above\n", page->file);
    }
    for (size_t i = 0; i < order->decisions.count; i++) {
        decision_describe(ring_at(&order->decisions, i), decision);
        write_folded(page, i == 0 ? "     if " : "     and ", decision);
    }
}

void report_orders(struct page *page, const struct explorer *explorer,
                   bool is_complete)
{
    size_t count = explorer->orders.count;
    const char *bound = SAY(page, "within a stall budget of %u ms %s",
                            explorer->stall_budget, cite(page, 13));

    if (count <= 1) {
        write_folded(page, "",
                     is_complete
                         ? SAY(page, "This is the only order %s.", bound)
                         : "No other order was found, but the search did not "
                           "finish.");
        return;
    }
    write_folded(page, "",
                 SAY(page, "This is a race: it has %s%zu orders %s.",
                     is_complete ? "" : "at least ", count, bound));
    for (size_t i = 0; i < count && i < MOST_ORDERS; i++) {
        report_order(page, explorer, i);
    }
    if (count > MOST_ORDERS) {
        fprintf(page->file, "\n  ... and %zu more, which --orders lists.\n",
                count - MOST_ORDERS);
    }
}

void list_orders(struct page *page, const struct explorer *explorer)
{
    struct fingerprints listed = {0};

    for (size_t i = 0; i < explorer->orders.count; i++) {
        const char *output = explorer_order(explorer, i)->output;

        /* Two orders may differ only in their exit codes. */
        if (fingerprints_improve(&listed, mix_text(0, output), 0) != 0) {
            write_text(page->file, join_lines(page, output, SIZE_MAX));
            fputc('\n', page->file);
            arena_free(&page->arena);
        }
    }
    fingerprints_destroy(&listed);
}
