/* Marks a guess against every order that explain finds, and says why. */
#include "mark.h"

#include "explain.h"

enum {
    LONGEST_QUOTE = 60
};

/** How much of a run's output a guess may be about. */
enum extent {
    STANDARD_OUTPUT,
    WITH_ERRORS,
    WITH_CRASH
};

static void add_utf8(struct strings *list, const char *text)
{
    struct text bytes = {0};

    build_utf8(&bytes, text);
    strings_add(list, text_string(&bytes));
    text_free(&bytes);
}

static bool is_in(const struct print *print, enum extent extent)
{
    return !print->is_error || extent != STANDARD_OUTPUT;
}

static const char *output_of(struct page *page, const struct run *run,
                             enum extent extent)
{
    struct text output = arena_text(&page->arena);

    for (size_t i = 0; i < run->prints.count; i++) {
        const struct print *print = &run->prints.items[i];

        text_add(&output, is_in(print, extent) ? print->text : "");
    }
    text_add(&output, extent == WITH_CRASH && run->crash ? run->crash : "");
    return text_string(&output);
}

/** The search keeps only standard output, so the rest needs each run again. */
static struct mark mark_extent(struct page *page, struct survey *survey,
                               const char *guess, enum extent extent,
                               enum demand demand)
{
    struct strings outputs = {0};

    for (size_t i = 0; i < survey->findings.count; i++) {
        add_utf8(&outputs, output_of(page, survey_replay(survey, i), extent));
    }
    struct mark mark = mark_guess(guess, &outputs, demand);

    strings_free(&outputs);
    return mark;
}

static bool is_better(const struct mark *mark, const struct mark *other)
{
    return mark->result == MARK_RIGHT || mark->agreed > other->agreed;
}

/** Tries the guess with standard error too. Returns what suited it best. */
static enum extent try_errors(struct page *page, struct survey *survey,
                              const char *guess, enum demand demand,
                              struct mark *best)
{
    enum extent suited = STANDARD_OUTPUT;

    for (enum extent extent = WITH_ERRORS;
         extent <= WITH_CRASH && best->result != MARK_RIGHT; extent++) {
        const struct run *run = survey_replay(survey, best->order);

        if (!same_text(output_of(page, run, extent),
                       output_of(page, run, extent - 1))) {
            struct mark mark = mark_extent(page, survey, guess, extent, demand);

            if (is_better(&mark, best)) {
                mark_free(best);
                *best = mark;
                suited = extent;
            } else {
                mark_free(&mark);
            }
        }
    }
    return suited;
}

/**
 * Returns the print that ends the first line to be missed, or NULL if there is
 * none. From then on, the mark counts the lines of both streams.
 */
static const struct print *find_missed(const struct run *run,
                                       enum extent extent, struct mark *mark)
{
    size_t left = mark->line;

    mark->line = 0;
    for (size_t i = 0; i < run->prints.count; i++) {
        const struct print *print = &run->prints.items[i];

        for (const char *end = print->text; (end = strchr(end, '\n')); end++) {
            if (is_in(print, extent) && left-- == 0) {
                return print;
            }
            mark->line++;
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

static const char *tell_mistake(struct page *page, struct survey *survey,
                                enum extent extent, struct mark *mark)
{
    const struct run *run = survey_replay(survey, mark->order);
    const char *output = output_of(page, run, extent);
    const char *missed = skip_lines(output, mark->line);
    const char *place =
        mark->line == 0 ? "At the start"
                        : SAY(page, "After %s",
                              quote(page, skip_lines(output, mark->line - 1)));
    const struct print *print = find_missed(run, extent, mark);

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
               print != NULL ? " " : "",
               print != NULL ? reason_for(page, run, print, print) : "");
}

static const char *tell_result(struct page *page, struct survey *survey,
                               enum extent extent, enum demand demand,
                               struct mark *mark)
{
    if (mark->result == MARK_WRONG) {
        return tell_mistake(page, survey, extent, mark);
    }
    if (mark->result == MARK_INCOMPLETE) {
        return SAY(
            page, "That can happen, but it is a race. It also prints %s, %s.",
            join_lines(page, survey->findings.items[mark->order].output, 30),
            tell_condition(page, survey, mark->order, " and "));
    }
    if (mark->result != MARK_RIGHT || survey->order_count == 1) {
        return mark_sentence(mark);
    }
    return demand == EVERY_ORDER
               ? SAY(page, "Those are its %zu orders.", survey->order_count)
               : SAY(page, "That can happen: it is a race, with %zu orders.",
                     survey->order_count);
}

static const char *give_up(struct page *page, struct mark *mark,
                           const char *cause)
{
    mark->result = MARK_UNKNOWN;
    return SAY(page, "The guess cannot be marked: %.*s.",
               (int)strcspn(cause, "\n"), cause);
}

static const char *review_selection(struct page *page,
                                    const struct selection *selection,
                                    const char *guess, enum demand demand,
                                    struct review *review)
{
    struct survey *survey = selection->survey;
    struct mark *mark = &review->mark;

    if (survey == NULL || survey->first.result < 0) {
        return give_up(page, mark, selection->refusal.message);
    }
    for (size_t i = 0; i < survey->findings.count; i++) {
        add_utf8(&review->orders, survey->findings.items[i].output);
    }
    *mark = mark_guess(guess, &review->orders, demand);

    enum extent extent = try_errors(page, survey, guess, demand, mark);

    if (mark->result == MARK_WRONG && !is_complete(survey)) {
        return give_up(page, mark,
                       "it is none of the orders that were found, but the "
                       "search did not finish");
    }
    if (mark->result == MARK_WRONG && survey->depends_on_dice) {
        return give_up(page, mark, "Math.random can change the output");
    }
    return tell_result(page, survey, extent, demand, mark);
}

struct review review_guess(const char *guess, const char *source,
                           const char *flags, enum demand demand)
{
    struct page page = {0};
    struct question question = {.stall = -1};
    struct selection selection = {.refusal.message =
                                      take_flags(&page, &question, flags)};
    struct review review = {0};
    struct puzzle puzzle;
    struct survey survey;

    puzzle_load(&puzzle, "puzzle.js", source, strlen(source), question.setting);
    if (selection.refusal.message == NULL) {
        selection = investigate(&page, &puzzle, &question, &survey);
    }
    build_utf8(&review.text,
               review_selection(&page, &selection, guess, demand, &review));
    if (selection.survey != NULL) {
        survey_free(&survey);
    }
    puzzle_free(&puzzle);
    arena_free(&page.arena);
    return review;
}

void review_free(struct review *review)
{
    mark_free(&review->mark);
    text_free(&review->text);
    strings_free(&review->orders);
}
