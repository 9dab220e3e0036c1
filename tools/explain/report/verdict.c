/* Whether a puzzle is a race, which way it leans, and what decides it. */
#include "report/report.h"

#include "fingerprints.h"

enum {
    MOST_LINES_OF_ORDER = 12
};

const char *join_lines(struct page *page, const char *output, size_t most)
{
    struct text joined = arena_text(&page->arena);

    for (size_t i = 0; *output != '\0'; i++) {
        size_t size = strcspn(output, "\n");

        text_add(&joined, i > 0 ? " | " : "");
        if (i == most) {
            text_add(&joined, "...");
            break;
        }
        text_append(&joined, output, size);
        output += size + 1;
    }
    return text_string(&joined);
}

const char *abridge(struct page *page, const char *output, const char *usual)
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

void list_orders(struct page *page, const struct survey *survey)
{
    struct fingerprints listed = {0};

    for (size_t i = 0; i < survey->findings.count; i++) {
        const char *output = survey->findings.items[i].output;

        /* Two orders may differ only in their exit codes. */
        if (fingerprints_improve(&listed, mix_text(0, output), 0) != 0) {
            write_text(page->file, join_lines(page, output, SIZE_MAX));
            fputc('\n', page->file);
            arena_free(&page->arena);
        }
    }
    fingerprints_destroy(&listed);
}

static const char *name_work(struct page *page, struct bill bill)
{
    return SAY(page, "the %s at line %d",
               bill.expense == LOADING       ? "loading"
               : bill.expense == READING     ? "reading of the file"
               : bill.expense == TURNING     ? "run of immediates"
               : bill.expense == HASHING     ? "hashing"
               : bill.expense == FIRST_PRINT ? "first print"
                                             : "code",
               bill.line);
}

static const char *tell_reason(struct page *page, const struct survey *survey)
{
    if (survey->reason == FIRST_PRINT) {
        return SAY(page,
                   "the first print, at line %d, takes about %d ms to set up "
                   "its stream",
                   survey->first.prints.count > 0
                       ? survey->first.prints.items[0].line
                       : 0,
                   FIRST_PRINT_MS);
    }
    return survey->reason == FILE_JOBS
               ? "a file's jobs take time, about 1 ms for a whole read"
           : survey->puzzle->setting.in_browser
               ? "small delays add up"
               : "Node's own work between the callbacks, such as its first "
                 "drain or its first file request, adds up to most of a "
                 "millisecond";
}

const char *tell_condition(struct page *page, const struct survey *survey,
                           size_t index, const char *and)
{
    const struct finding *finding = &survey->findings.items[index];
    struct text text = arena_text(&page->arena);
    char part[DECISION_TEXT_SIZE];

    if (survey->puzzle->setting.is_live) {
        return "if all goes as it did in this run";
    }
    if (survey->puzzle->driver != NULL) {
        return "if the services answer in this order";
    }
    if (finding->serial == 0) {
        return index == 0 ? "if nothing is late"
               : survey->reason == FIRST_PRINT
                   ? "if nothing is late, not even the first print"
                   : "if nothing is late, and Node's own work takes no time";
    }
    if (index == 0) {
        return SAY(page, "if, as usual, %s", tell_reason(page, survey));
    }
    if (finding->bill.ms > 0) {
        double ms = finding->bill.ms * finding->pace.factor;

        return SAY(page, "if %s takes %s, and not the %.0f ms that is guessed",
                   name_work(page, finding->bill),
                   ms < 1 ? "under 1 ms" : SAY(page, "about %.0f ms", ms),
                   finding->bill.ms);
    }
    if (!is_scheduled(survey, finding)) {
        return finding->pace.loaded.is_on
                   ? SAY(page, "if Math.random gives a number close to %d",
                         finding->pace.loaded.is_high)
               : finding->pace.dice != survey->dice
                   ? "if Math.random gives other numbers"
               : survey->puzzle->setting.in_browser
                   ? "if a frame or a deadline comes a little sooner or later"
                   : "if some steps take a little more or less time than usual";
    }
    const struct ring *decisions =
        &explorer_order(&survey->explorer, finding->schedule)->decisions;

    for (size_t i = 0; i < decisions->count; i++) {
        decision_describe(ring_at(decisions, i), part);
        text_printf(&text, "%s%s", i == 0 ? "if " : and, part);
    }
    return text_string(&text);
}

static const char *tell_odds(struct page *page, const struct survey *survey)
{
    unsigned votes = survey->findings.items[0].votes;
    unsigned runs = survey->timed_runs;
    const char *count =
        runs < 10
            ? "is the one that the usual costs give"
            : SAY(page, "came up in %u of %u runs with %s costs", votes, runs,
                  survey->puzzle->setting.in_browser ? "varied"
                                                     : "Node's measured");

    if (survey->depends_on_dice) {
        return " Math.random decides, and order 1 came up most often.";
    }
    if (10 * votes < 9 * runs || runs < 10) {
        return SAY(page, " %s 1 %s.",
                   10 * votes < 6 * runs ? "It is a toss-up: order" : "Order",
                   count);
    }
    return SAY(page, " It is lopsided: order 1 %s, because %s.", count,
               survey->findings.items[0].serial != 0 ? tell_reason(page, survey)
               : survey->decider.ms > 0
                   ? SAY(page, "%s is guessed to take %.0f ms",
                         name_work(page, survey->decider), survey->decider.ms)
                   : "any other needs something to be unusually late");
}

/** Returns what a run took for granted, as a clause; or NULL if nothing. */
static const char *find_assumption(struct page *page,
                                   const struct survey *survey)
{
    const struct run *run = &survey->first;

    if (run->vm.dice_line > 0) {
        return SAY(page,
                   "no rare number from Math.random, at line %d, changes it. "
                   "Other seeds and the extremes %s",
                   run->vm.dice_line,
                   survey->other_numbers == NULL
                       ? "changed nothing"
                       : SAY(page, "changed only numbers, as in “%s”",
                             abridge(page, survey->other_numbers,
                                     survey->findings.items[0].output)));
    }
    if (run->vm.date_line > 0) {
        return SAY(page,
                   "the time of day, which line %d looks at, does not change "
                   "it. Here every run begins at midnight",
                   run->vm.date_line);
    }
    if (survey->at_other_time != NULL) {
        return SAY(page,
                   "the clock reads as it does here. Begun at another moment, "
                   "it printed “%s”",
                   abridge(page, survey->at_other_time,
                           survey->findings.items[0].output));
    }
    if (run->vm.overflow_line > 0) {
        return SAY(page,
                   "the stack, which line %d fills, holds %d calls. In Node "
                   "that varies with their size",
                   run->vm.overflow_line, MAX_CALL_DEPTH);
    }
    for (const struct disk_file *file = run->puzzle->files; file;
         file = file->older) {
        if (file->is_assumed || !file->exists) {
            return SAY(page, "'%s' is %s", file->path,
                       file->is_assumed ? "small" : "missing");
        }
    }
    return NULL;
}

const char *tell_verdict(struct page *page, const struct survey *survey)
{
    bool is_exact =
        is_complete(survey) && !survey->is_sampled && !survey->depends_on_dice;
    const char *bound =
        survey->is_sampled
            ? SAY(page, "as far as runs of varied timing can show %s",
                  cite(page, survey->puzzle->setting.in_browser ? 14 : 13))
            : SAY(page, "within a stall budget of %u ms %s",
                  survey->explorer.stall_budget, cite(page, 13));

    const struct finding *other = &survey->far_fetched;
    const char *assumption = find_assumption(page, survey);

    if (survey->order_count == 1 && !is_complete(survey)) {
        return "No other order was found, but the search did not finish.";
    }
    if (survey->order_count == 1 && other->output != NULL) {
        return SAY(
            page,
            "This order rests on a guess: that %s takes about %.0f ms. No "
            "other order was found %s. But if that took %s, it would be: %s",
            name_work(page, other->bill), other->bill.ms, bound,
            other->bill.expense == FIRST_PRINT
                ? "five times as long, as it can on a busy machine"
                : "next to no time",
            abridge(page, other->output, survey->findings.items[0].output));
    }
    if (survey->order_count == 1 && assumption != NULL) {
        return SAY(page,
                   "This order rests on a guess: that %s. No other order was "
                   "found %s.",
                   assumption, bound);
    }
    if (survey->order_count == 1) {
        return SAY(page, "This is the only order %s.", bound);
    }
    return SAY(page, "This is a race: it has %s%zu orders %s.%s%s",
               is_exact || (survey->is_sampled && !survey->depends_on_dice)
                   ? ""
                   : "at least ",
               survey->order_count, bound, tell_odds(page, survey),
               survey->decider.ms > 0
                   ? SAY(page,
                         " The running time of line %d decides, and varies "
                         "from machine to machine.",
                         survey->decider.line)
                   : "");
}
