/* Drafts programs until one, when it is run, has its topic's trap. */
#include "drill.h"

#include "search/survey.h"
#include "topics.h"

#include <ctype.h>

enum {
    /* Far more than any seed needs, unless the loop has been broken. */
    MOST_ATTEMPTS = 1000 * 1000,
    /* No delay is over 1 ms, so no longer stall could add an order. */
    LONG_STALL = 20
};

static unsigned runner_of(const struct cause *cause)
{
    static const unsigned runners[SOURCES] = {
        [FROM_TICK] = A_TICK,       [FROM_MICROTASK] = A_MICROTASK,
        [FROM_THEN] = A_MICROTASK,  [FROM_AWAIT] = AN_AWAIT,
        [FROM_TIMEOUT] = A_TIMEOUT, [FROM_IMMEDIATE] = AN_IMMEDIATE};

    return runners[cause->source];
}

static bool springs(const struct trap *trap, const struct moment *winner,
                    const struct cause *loser)
{
    const struct cause *cause = winner->cause;

    return (runner_of(cause) & trap->winner) != 0 &&
           (runner_of(loser) & trap->loser) != 0 &&
           loser->serial < cause->serial &&
           (!trap->is_nested || (cause->parent->source > FROM_MODULE &&
                                 (loser->source < FROM_TIMEOUT ||
                                  winner->task->source > FROM_MODULE)));
}

static bool has_trap(const struct run *run, const struct trap *trap)
{
    const struct print *prints = run->prints.items;

    for (size_t later = 0; later < run->prints.count; later++) {
        for (size_t i = 0; i < later; i++) {
            if (springs(trap, &prints[i].moment, prints[later].moment.cause)) {
                return true;
            }
        }
    }
    return trap->winner == 0;
}

static size_t count_in(const char *source, const char *words)
{
    size_t count = 0;

    while ((source = strstr(source, words)) != NULL) {
        count++;
        source++;
    }
    return count;
}

/** The labels go down the page in order, and so reading on must not be right.
 */
static bool is_shuffled(const struct run *run)
{
    const struct print *prints = run->prints.items;
    size_t falls = 0;

    for (size_t i = 1; i < run->prints.count; i++) {
        falls += *prints[i].text < *prints[i - 1].text;
    }
    return falls >= (run->prints.count + 2) / 4;
}

/** A `throw` that is never reached would be only clutter. */
static bool throws_all(const struct run *run)
{
    const struct recording *recording = &run->vm.recording;
    size_t throws = 0;

    for (size_t i = 0; i < recording->steps.count; i++) {
        throws += recording->steps.items[i].kind == STEP_THROW;
    }
    return throws == count_in(run->puzzle->source, "throw ");
}

/** Most races show in one run at Node's pace, which costs less than a search.
 */
static bool is_plainly_race(const struct run *run)
{
    struct run timed;

    run_prepare(&timed, run->puzzle, (struct pace){.is_timed = true},
                MAX_STEPS);
    run_alone(&timed);

    bool differs =
        !same_text(text_string(&timed.output), text_string(&run->output));

    run_free(&timed);
    return differs;
}

static bool meets_aim(struct puzzle *puzzle, const struct aim *aim,
                      size_t labels)
{
    struct run run;

    run_prepare(&run, puzzle, (struct pace){0}, MAX_STEPS);
    run.vm.recording.is_on = true;

    bool ends_well = run_alone(&run) == 0;
    size_t skipped = labels - run.prints.count;
    bool meets = ends_well &&
                 (aim->skips ? skipped == 1 || skipped == 2 : skipped == 0) &&
                 is_shuffled(&run) && throws_all(&run) &&
                 has_trap(&run, &aim->traps[0]) &&
                 has_trap(&run, &aim->traps[1]) &&
                 (aim->orders > 0 || !is_plainly_race(&run));

    run_free(&run);
    return meets;
}

/** Returns 0 if the search does not finish. `stall` is as survey.h has it. */
static size_t count_orders(struct puzzle *puzzle, long stall)
{
    struct survey survey;
    size_t count = 0;

    if (survey_likeliest(&survey, puzzle, stall)) {
        survey_rest(&survey);
        count = is_complete(&survey) ? survey.findings.count : 0;
    }
    survey_free(&survey);
    return count;
}

/** Its orders must not depend on the stall budget, or a busy Node has more. */
static bool is_worth_asking(const char *source, uint32_t seed)
{
    const struct aim *aim = aim_of(seed);
    size_t orders = aim->orders > 0 ? aim->orders : 1;
    size_t labels = count_in(source, "console.log");
    /* Each order of a race has to be typed, so a race is kept short. */
    size_t fewest = aim->orders > 0 ? 5 : 4 + (size_t)level_of(seed);
    struct puzzle puzzle;

    if (labels < fewest || labels > fewest + 2) {
        return false;
    }
    bool is_worthy = puzzle_load(&puzzle, "puzzle.js", source, strlen(source),
                                 (struct setting){0}) &&
                     meets_aim(&puzzle, aim, labels) &&
                     count_orders(&puzzle, -1) == orders &&
                     count_orders(&puzzle, LONG_STALL) == orders;

    puzzle_free(&puzzle);
    return is_worthy;
}

struct drill_puzzle drill_make(uint32_t seed)
{
    struct drill_puzzle puzzle = {.is_race = aim_of(seed)->orders > 0};

    puzzle.question = puzzle.is_race
                          ? "This is a race. Give every order that it can "
                            "print, with \"or\" between them."
                          : "What does it print?";
    for (uint32_t attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        if (draft_puzzle(&puzzle.source, seed, attempt) &&
            is_worth_asking(puzzle.source.bytes, seed)) {
            break;
        }
    }
    return puzzle;
}

/** Whether each of these letters is one that the puzzle has a print for. */
static bool are_labels(const char *word, size_t length, const char *source)
{
    for (size_t i = 0; i < length; i++) {
        char label[] = {'\'', (char)toupper((unsigned char)word[i]), '\'', 0};

        if (strstr(source, label) == NULL) {
            return false;
        }
    }
    return true;
}

/** Parts labels that were run together, and leaves any other word whole. */
static struct text space_labels(const char *guess, const char *source)
{
    struct text spaced = {0};

    while (*guess != '\0') {
        size_t length = 1;

        while (isalnum((unsigned char)guess[0]) &&
               isalnum((unsigned char)guess[length])) {
            length++;
        }
        const char *gap = are_labels(guess, length, source) ? " " : "";

        for (size_t i = 0; i < length; i++) {
            text_printf(&spaced, "%s%c", i > 0 ? gap : "", *guess++);
        }
    }
    return spaced;
}

struct review drill_mark(const char *guess, const struct drill_puzzle *puzzle)
{
    struct text spaced = space_labels(guess, text_string(&puzzle->source));
    struct review review = review_guess(
        text_string(&spaced), text_string(&puzzle->source), "", EVERY_ORDER);

    for (size_t i = 0; i < review.orders.count; i++) {
        for (char *end = review.orders.items[i]; (end = strchr(end, '\n'));) {
            *end = end[1] != '\0' ? ' ' : '\0';
        }
    }
    if (review.mark.result == MARK_EMPTY) {
        text_add(&review.text, " Type the letters in the order in which they "
                               "are printed, such as: B A C");
    }
    text_free(&spaced);
    return review;
}
