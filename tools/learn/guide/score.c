#include "score.h"

#include "bookmark.h"
#include "evidence.h"
#include "hearing.h"
#include "lines.h"
#include "own_files.h"
#include "parallel.h"
#include "progress.h"
#include "show.h"
#include "terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/** Some witnesses to run in a process of their own. */
struct session {
    const struct exercise
        *failing; /* Whose they are; NULL for passing steps. */
    size_t first; /* Among those, one that shares its program with the rest. */
};

struct docket {
    const struct own_loop *loop;
    struct witnesses passing; /* Those of the steps that pass. */
    struct session *sessions;
    size_t count;
};

static void add_session(struct docket *docket, struct session session)
{
    docket->sessions = or_exit(
        realloc(docket->sessions, (docket->count + 1) * sizeof session));
    docket->sessions[docket->count++] = session;
}

static void plan_sessions(struct docket *docket, const struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++) {
        const struct exercise *step = &catalog->exercises[i];

        if (own_loop_has(docket->loop, step)) {
            witnesses_add(&docket->passing, step);
        } else if (step->is_step && known_standing(step) != UNTOUCHED) {
            add_session(docket, (struct session){.failing = step});
        }
    }
    /* Backwards, since the finished library has the most to do. */
    for (size_t i = docket->passing.count; i-- > 0;) {
        const struct witness *items = docket->passing.items;
        size_t later = i + 1;

        while (later < docket->passing.count &&
               !share_program(&items[i], &items[later])) {
            later++;
        }
        if (later == docket->passing.count) {
            add_session(docket, (struct session){.first = i});
        }
    }
}

static void list_won(struct text *paths, const struct witnesses *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].testimony.passed) {
            text_printf(paths, "\n%s\n", list->items[i].shown);
        }
    }
}

static void hold_session(void *context, size_t index, struct text *won)
{
    struct docket *docket = context;
    struct session session = docket->sessions[index];

    hold_interrupts();
    if (session.failing == NULL) {
        hear_together(docket->loop, &docket->passing,
                      &docket->passing.items[session.first], PATIENT);
        list_won(won, &docket->passing);
    } else {
        struct own_loop loop = own_loop_copy(docket->loop);
        struct witnesses list = {0};

        own_loop_take(&loop, session.failing);
        witnesses_add(&list, session.failing);
        hear_all(&loop, &list, HASTY);
        list_won(won, &list);
        witnesses_free(&list);
        own_loop_free(&loop);
    }
    release_interrupts();
}

struct witnesses take_score(const struct catalog *catalog,
                            const struct own_loop *loop)
{
    struct docket docket = {.loop = loop};
    struct witnesses score = {0};

    plan_sessions(&docket, catalog);
    struct strings won = in_parallel(docket.count, hold_session, &docket);

    for (size_t i = 0; i < catalog->count; i++) {
        witnesses_add(&score, &catalog->exercises[i]);
    }
    for (size_t i = 0; i < score.count; i++) {
        char *line = format("\n%s\n", score.items[i].shown);

        for (size_t j = 0; j < won.count; j++) {
            score.items[i].testimony.passed |=
                strstr(won.items[j], line) != NULL;
        }
        free(line);
    }
    strings_free(&won);
    witnesses_free(&docket.passing);
    free(docket.sessions);
    return score;
}

size_t count_won(const struct witnesses *score, const struct exercise *step)
{
    size_t count = 0;

    for (size_t i = 0; i < score->count; i++) {
        count += score->items[i].testimony.passed &&
                 (step == NULL || score->items[i].step == step);
    }
    return count;
}

static void show_prize(const struct witnesses *score,
                       const struct exercise *step)
{
    struct verdict rules = {0};

    printf("Next, %s will win %zu more", step->name,
           count_witnesses(step) - count_won(score, step));
    for (size_t i = 0; i < score->count; i++) {
        const struct witness *witness = &score->items[i];

        if (witness->step == step && !witness->testimony.passed) {
            verdict_say(&rules, "Rule", witness->rule);
        }
    }
    printf("%s\n%s  Begin:     %s show %.*s\n",
           rules.body.length > 0 ? ":" : ", but has checks still to pass.",
           text_string(&rules.body), own_command(), NUMBER_LENGTH, step->name);
    verdict_free(&rules);
}

void show_score(const struct catalog *catalog, const struct witnesses *score)
{
    const struct exercise *next = next_step(catalog);

    paint(BOLD, "Score: %zu of %zu", count_won(score, NULL), score->count);
    puts("\nEach is a witness: a short program that must come out right on a "
         "file of yours.");
    if (next != NULL) {
        putchar('\n');
        show_prize(score, next);
    }
}

/** Hears a step's witnesses again, for the sake of the testimony. */
static void show_rehearing(const struct own_loop *loop,
                           const struct exercise *step)
{
    struct witnesses list = {0};
    struct text report = {0};

    witnesses_add(&list, step);
    hold_interrupts();
    const struct witness *witness = first_to_disagree(loop, &list, PATIENT);

    release_interrupts();
    if (witness != NULL) {
        add_disagreement(&report, witness);
    } else {
        text_add(&report, "It came out right the second time. Did the machine "
                          "stall?\n");
    }
    printf("\n%s passes its checks, but has lost a witness.\n%s", step->name,
           report.bytes);
    text_free(&report);
    witnesses_free(&list);
}

bool show_lost_witness(const struct own_loop *loop,
                       const struct witnesses *score)
{
    for (size_t i = 0; i < score->count; i++) {
        const struct witness *witness = &score->items[i];

        if (!witness->testimony.passed && own_loop_has(loop, witness->step)) {
            show_rehearing(loop, witness->step);
            return true;
        }
    }
    return false;
}
