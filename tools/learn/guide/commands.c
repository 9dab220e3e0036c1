#include "commands.h"

#include "bookmark.h"
#include "evidence.h"
#include "progress.h"
#include "shipped.h"
#include "show.h"
#include "terminal.h"
#include "trials.h"
#include "variants.h"
#include "watch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct exercise *named_or_next(const struct request *request)
{
    return request->exercise != NULL ? request->exercise
                                     : next_unsolved(request->catalog, NULL);
}

static void suggest(const char *label, const char *word,
                    const struct exercise *exercise)
{
    printf("  %-10s %s %s %.*s\n", label, own_command(), word, NUMBER_LENGTH,
           exercise->name);
}

int run_show(const struct request *request)
{
    const struct exercise *exercise = named_or_next(request);

    show_progress(request->catalog);
    putchar('\n');
    if (exercise == NULL) {
        show_all_solved();
        return 0;
    }
    show_task(exercise);
    suggest("Check:", "check", exercise);
    suggest("Stuck?", "hint", exercise);
    offer_warm_ups(exercise);
    printf("\nTo be graded at every save, leave `%s watch` running.\n",
           own_command());
    return 0;
}

int run_list(const struct request *request)
{
    const struct catalog *catalog = request->catalog;

    grade_changed(catalog, false);
    for (size_t i = 0; i < catalog->count; i++) {
        const struct exercise *exercise = &catalog->exercises[i];
        enum standing standing = standing_of(exercise);

        if (standing == UNTOUCHED) {
            fputs(is_on_route(exercise) ? "to do  " : "skipped", stdout);
        } else {
            paint(standing == SOLVED ? GREEN : RED, "%s",
                  standing == SOLVED    ? "solved "
                  : standing == FAILING ? "started"
                                        : "error  ");
        }
        printf("  %-28s %-7s  %-6s %10s  %s\n", exercise->name, exercise->kind,
               exercise->difficulty, exercise->time, exercise->title);
    }
    putchar('\n');
    show_progress(catalog);
    return 0;
}

static void suggest_after_failure(const struct exercise *exercise, bool ran)
{
    suggest("Stuck?", "hint", exercise);
    if (ran && !exercise->is_incident) {
        suggest("Debug:", "debug", exercise);
    }
    if (getenv("LOOPBOOK_GRADE") != NULL) {
        printf("  Again:     ctest --preset grade -R %.*s\n", NUMBER_LENGTH,
               exercise->name);
    } else {
        suggest("Again:", "check", exercise);
    }
}

static void suggest_after_pass(const struct catalog *catalog,
                               const struct exercise *exercise)
{
    struct verdict way = {0};

    if (exists(exercise->solution)) {
        suggest("Compare:", "solution", exercise);
    }
    bool has_next = add_way_on(&way, catalog, exercise);

    fputs(text_string(&way.body), stdout);
    if (!has_next) {
        show_all_solved();
    }
    verdict_free(&way);
}

static int check_one(const struct catalog *catalog,
                     const struct exercise *exercise)
{
    struct verdict verdict = grade_with_evidence(catalog, exercise);
    int code = verdict.inconclusive ? EXIT_NOT_GRADED : !verdict.passed;
    bool ran = verdict.ran;

    show_verdict(exercise, &verdict);
    text_free(&verdict.body); /* The verdict need not wait for what is added. */
    run_finished_chapter(catalog, exercise, &verdict);
    fputs(text_string(&verdict.body), stdout);
    verdict_free(&verdict);
    if (code == 0) {
        suggest_after_pass(catalog, exercise);
    } else if (code == 1) {
        suggest_after_failure(exercise, ran);
    }
    return code;
}

/** A new pass is not buried under the failure of an exercise not yet begun. */
static const struct exercise *edited_or_next(const struct catalog *catalog)
{
    const struct exercise *edited = last_edited(catalog);

    return edited != NULL && known_standing(edited) != SOLVED
               ? edited
               : next_unsolved(catalog, NULL);
}

int run_check(const struct request *request)
{
    const struct exercise *exercise = request->exercise != NULL
                                          ? request->exercise
                                          : edited_or_next(request->catalog);

    if (exercise == NULL) {
        show_all_solved();
        return 0;
    }
    return check_one(request->catalog, exercise);
}

int run_watch(const struct request *request)
{
    watch(request->catalog, named_or_next(request));
    return 0;
}

int run_hint(const struct request *request)
{
    const struct exercise *exercise = named_or_next(request);

    if (exercise == NULL) {
        show_all_solved();
        return 0;
    }
    int taken = take_hint(exercise);

    paint(BOLD, "%s: %s", exercise->name, exercise->title);
    putchar('\n');
    show_hints(exercise, taken);
    if (taken < count_hints(exercise)) {
        putchar('\n');
        suggest("Another:", "hint", exercise);
    } else {
        puts("\nThat is the last hint.");
        suggest("Answer:", "solution", exercise);
    }
    return 0;
}

int run_solution(const struct request *request)
{
    return show_solution(request->exercise) ? 0 : 1;
}

static bool learner_agrees(const struct exercise *exercise)
{
    char reply[16] = "";

    if (!isatty(STDIN_FILENO)) {
        fprintf(stderr,
                "Nothing was changed. With no terminal to ask on, resetting "
                "%s needs --yes.\n",
                exercise->name);
        return false;
    }
    fprintf(stderr, "Start %s afresh? Your file is kept as a backup. [y/N] ",
            exercise->name);
    if (fgets(reply, sizeof reply, stdin) && (*reply == 'y' || *reply == 'Y')) {
        return true;
    }
    puts("Nothing was changed.");
    return false;
}

static bool restore(const struct exercise *exercise, const struct text *stub)
{
    struct text backup = {0};
    int error = replace_with_backup(exercise, stub, &backup);

    if (error < 0) {
        fprintf(stderr, "Cannot reset %s: %s\n", exercise->path,
                strerror(-error));
    } else {
        set_hints_taken(exercise, 0);
        printf("%s is as it was shipped.\n", exercise->name);
    }
    if (error == 0 && backup.length > 0) {
        fputs("Your work is in ", stdout);
        show_path(backup.bytes);
        putchar('\n');
    }
    text_free(&backup);
    return error == 0;
}

int run_reset(const struct request *request)
{
    const struct exercise *exercise = request->exercise;
    struct text stub = shipped_stub(exercise);
    bool done = false;

    if (stub.length == 0) {
        fprintf(stderr,
                "Cannot reset %s: its stub cannot be derived. Have its "
                "other files, or its chapter's, been changed?\n",
                exercise->name);
    } else if (has_flag(request, "--yes") || learner_agrees(exercise)) {
        done = restore(exercise, &stub);
    }
    text_free(&stub);
    return done ? 0 : 1;
}

int run_steps(const struct request *request)
{
    const char *which = request->operands.items[0];

    if (!is_among(which, "only skip on js")) {
        fprintf(stderr, "learn: steps takes only, skip, on or js, not '%s'\n",
                which);
        return EXIT_MISUSED;
    }
    if (!choose_route(strcmp(which, "only") == 0   ? ONLY_STEPS
                      : strcmp(which, "skip") == 0 ? WITHOUT_STEPS
                      : strcmp(which, "js") == 0   ? WITHOUT_C
                                                   : EVERYTHING)) {
        return 1;
    }
    return run_show(request);
}
