/* Marks a guess against every order that explain finds. */
#include "mistake.h"

static void add_utf8(struct strings *list, const char *text)
{
    struct text bytes = {0};

    build_utf8(&bytes, text);
    strings_add(list, text_string(&bytes));
    text_free(&bytes);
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
    struct mark mark =
        mark_guess(guess, &outputs, demand, survey->puzzle->source);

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
         extent <= WITH_CRASH_LINE && best->result != MARK_RIGHT; extent++) {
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
    *mark = mark_guess(guess, &review->orders, demand, survey->puzzle->source);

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
