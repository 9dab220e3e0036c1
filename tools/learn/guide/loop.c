/* `learn loop`. */
#include "commands.h"

#include "lines.h"
#include "parallel.h"
#include "progress.h"
#include "score.h"
#include "show.h"
#include "terminal.h"
#include "trials.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/** What `learn loop` has found so far. */
struct survey {
    struct own_loop loop;
    struct strings
        chapters; /* Those whose stage has a file of the learner's. */
    struct strings puzzles;
    bool is_all_own; /* Until then, what agrees is partly the book's doing. */
    struct trial failure;   /* The one to show; its stage is NULL if none. */
    struct text first_time; /* How it went wrong, if that was noted. */
};

static void show_reach(const struct exercise *step,
                       const struct strings *stages)
{
    int first = chapter_of(step->name);
    int last = first;

    for (size_t i = 0; i < stages->count; i++) {
        if (is_on_stage(step, stages->items[i])) {
            last = chapter_of(stages->items[i]);
        }
    }
    if (stands_alone(step)) {
        puts("by itself");
    } else if (is_on_stage(step, FINAL_STAGE)) {
        printf("from chapter %d on\n", first);
    } else if (first == last) {
        printf("in chapter %d; %d replaces it\n", first, last + 1);
    } else {
        printf("in chapters %d to %d; %d replaces it\n", first, last, last + 1);
    }
}

/** Returns how many steps there are. */
static size_t show_pieces(const struct catalog *catalog,
                          const struct witnesses *score,
                          const struct strings *stages)
{
    size_t steps = 0;

    paint(BOLD, "  %-5s %-20s %-7s %-11s %s", "Step", "File", "Won", "Whose",
          "Yours runs");
    putchar('\n');
    for (size_t i = 0; i < catalog->count; i++) {
        const struct exercise *step = &catalog->exercises[i];

        if (!step->is_step) {
            continue;
        }
        enum standing standing = known_standing(step);

        steps++;
        printf("  %-5.*s %-20s %zu/%-5zu ", NUMBER_LENGTH, step->name,
               step->file, count_won(score, step), count_witnesses(step));
        if (standing == SOLVED) {
            paint(GREEN, "%-12s", "yours");
            show_reach(step, stages);
        } else {
            puts(standing == UNTOUCHED ? "the book's"
                                       : "the book's  once it passes");
        }
    }
    return steps;
}

static void try_chapter(void *context, size_t index, struct text *result)
{
    const struct survey *survey = context;
    struct trial trial = {.stage = survey->chapters.items[index]};
    struct verdict verdict = try_once(&survey->loop, trial, MEMORY_ERRORS);

    text_printf(result, "%s\n%s", verdict_word(&verdict),
                text_string(&verdict.body));
    verdict_free(&verdict);
}

static void choose_chapters(struct survey *survey, const struct strings *stages)
{
    for (size_t i = 0; i < stages->count; i++) {
        char *program = stage_path(stages->items[i], "main.c");
        struct strings files = {0};

        list_own_files(&files, &survey->loop, stages->items[i]);
        if (files.count > 0 && exists(program)) {
            strings_add(&survey->chapters, stages->items[i]);
        }
        strings_free(&files);
        free(program);
    }
}

static void survey_chapters(struct survey *survey)
{
    const struct strings *chapters = &survey->chapters;
    struct strings words = in_parallel(chapters->count, try_chapter, survey);
    size_t right = 0;
    bool all_ran = true;

    for (size_t i = 0; i < words.count; i++) {
        const char *body = strchr(words.items[i], '\n');

        right += starts_with(words.items[i], "PASS");
        all_ran &= !starts_with(words.items[i], "ERROR");
        if (right <= i && survey->failure.stage == NULL) {
            survey->failure.stage = chapters->items[i];
            text_add(&survey->first_time, body != NULL ? body + 1 : "");
        }
    }
    if (!all_ran) {
        puts("The chapters' programs could not be run.");
    } else if (right < words.count || (right > 0 && survey->is_all_own)) {
        paint(right == words.count ? GREEN : RED, "%zu of %zu", right,
              words.count);
        puts(" chapters' programs print what they should, each on its own "
             "stage.");
    }
    strings_free(&words);
}

static void show_tally(const struct survey *survey, const struct tally *tally)
{
    size_t count = survey->puzzles.count;

    if (tally->agreed < count) {
        paint(RED, "%zu", tally->tried - tally->agreed);
        puts(" of the recorded puzzles went wrong on your passing files.");
    } else if (survey->is_all_own) {
        paint(GREEN, "%zu of %zu", count, count);
        puts(" puzzles agree with Node, with every step's file yours.");
    }
    if (tally->tried < count) {
        printf("One hangs, so the %zu larger ones were not tried.\n",
               count - tally->tried);
    }
}

static void survey_puzzles(struct survey *survey)
{
    struct verdict verdict = {0};
    struct workshop workshop;
    struct tally tally = {.smallest = survey->puzzles.items[0]};

    hold_interrupts();
    bool built = workshop_open(&workshop, FINAL_STAGE, &verdict);

    add_watchdog(&workshop, PATIENT);
    built = built && own_loop_build_explain(&survey->loop, &workshop);

    if (built) {
        tally = try_puzzles(&workshop, &survey->puzzles);
    }
    if (built && !verdict.inconclusive) {
        show_tally(survey, &tally);
    } else {
        puts("The puzzles could not be run.");
    }
    if (tally.agreed < survey->puzzles.count) {
        text_free(&survey->first_time);
        survey->failure = (struct trial){
            FINAL_STAGE,
            tally.smallest != NULL ? tally.smallest : survey->puzzles.items[0]};
    }
    workshop_close(&workshop);
    release_interrupts();
    verdict_free(&verdict);
}

static void show_trial(struct trial trial)
{
    if (trial.puzzle == NULL) {
        printf("\nThe first program to go wrong is chapters/%s/main.c.\n\n",
               trial.stage);
        return;
    }
    struct text source = load_clean(trial.puzzle);
    struct text listing = {0};

    add_indented(&listing, text_string(&source));
    fputs("\nThe smallest puzzle that disagrees is\n", stdout);
    show_path(trial.puzzle);
    printf(":\n\n%s\n", text_string(&listing));
    text_free(&listing);
    text_free(&source);
}

static int show_failure(struct survey *survey)
{
    struct verdict verdict =
        try_once(&survey->loop, survey->failure, WITH_LINES);
    int code = verdict.inconclusive ? EXIT_NOT_GRADED : 1;

    if (verdict.summary.length == 0) {
        show_trial(survey->failure);
    }
    if (verdict.passed) {
        verdict_free(&verdict);
        text_add(&verdict.body, text_string(&survey->first_time));
        verdict_say(
            &verdict, "Note",
            "it went right the second time. Either the machine stalled, "
            "or a file of yours reads what it never set, or keeps "
            "something in a static variable.");
    } else if (!verdict.inconclusive) {
        name_suspects(&survey->loop, survey->failure, &verdict);
    }
    fputs(text_string(&verdict.body), stdout);
    verdict_free(&verdict);
    return code;
}

int run_loop(const struct request *request)
{
    struct strings stages = list_stages();
    struct survey survey = {.loop = own_loop_gather(request->catalog),
                            .puzzles = list_puzzles()};
    struct witnesses score = take_score(request->catalog, &survey.loop);
    size_t steps = show_pieces(request->catalog, &score, &stages);
    struct strings in_library = {0};

    printf("\n%zu of the %zu pieces are yours.\n", survey.loop.count, steps);
    survey.is_all_own = survey.loop.count == steps;
    choose_chapters(&survey, &stages);
    survey_chapters(&survey);
    list_own_files(&in_library, &survey.loop, FINAL_STAGE);
    if (survey.puzzles.count > 0 && in_library.count > 0) {
        survey_puzzles(&survey);
    }
    putchar('\n');
    show_score(request->catalog, &score);
    int code = survey.failure.stage != NULL
                   ? show_failure(&survey)
                   : show_lost_witness(&survey.loop, &score);

    strings_free(&in_library);
    witnesses_free(&score);
    text_free(&survey.first_time);
    strings_free(&survey.puzzles);
    strings_free(&survey.chapters);
    own_loop_free(&survey.loop);
    strings_free(&stages);
    return code;
}
