/*
 * The search, a small model checker, and its report in words. It works through
 * a queue of schedules, running the program afresh for each, and a run adds to
 * the queue as it goes. That makes it breadth first, so an order is found by
 * its shortest schedule.
 */
#include "explore_trial.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void explorer_init(struct explorer *explorer, struct program program)
{
    *explorer = (struct explorer){
        .program = program,
        .stall_budget = 2,
        .first_print = 20,
        .most_schedules = 50000,
        .merge = true,
        .orders = {.item_size = sizeof(struct order)},
        .schedules = {.item_size = sizeof(struct schedule)},
    };
}

static void order_destroy(struct order *order)
{
    free(order->output);
    ring_destroy(&order->decisions);
}

void explorer_destroy(struct explorer *explorer)
{
    while (explorer->orders.count > 0) {
        order_destroy(ring_shift(&explorer->orders));
    }
    ring_destroy(&explorer->orders);
    ring_destroy(&explorer->schedules);
}

/** Takes over the order if it is a new one, and leaves it empty. */
static int keep_if_new(struct explorer *explorer, struct search *search,
                       struct order *order)
{
    uint64_t hash = mix_text((uint64_t)order->exit_code, order->output);
    int news = fingerprints_improve(&search->outputs, hash, 0);

    if (news <= 0) {
        return news;
    }
    struct order *slot = ring_push(&explorer->orders);

    if (slot == NULL) {
        return -ENOMEM;
    }
    search->found = explorer->wanted != NULL &&
                    strcmp(explorer->wanted, order->output) == 0;
    *slot = *order;
    *order = (struct order){0};
    return 0;
}

/** Runs the empty schedule, then all that it plans, and all that those do. */
static int run_schedules(struct explorer *explorer, struct search *search)
{
    int result = explorer_plan(explorer, (struct schedule){0});

    while (result >= 0 && !search->found &&
           explorer->schedules_run < explorer->schedules.count) {
        struct trial trial;

        trial_init(&trial, explorer, explorer->schedules_run++, search);
        result = trial_run(&trial);
        if (result >= 0) {
            result = keep_if_new(explorer, search, &trial.order);
        }
        order_destroy(&trial.order);
    }
    return result;
}

int explorer_run(struct explorer *explorer)
{
    struct search search = {0};

    explorer_destroy(explorer);
    explorer->schedules_run = 0;
    explorer->capped = false;

    int result = run_schedules(explorer, &search);

    /* A slow print comes second, so that it is blamed only where it must be. */
    search.first_print = explorer->first_print;
    if (result == 0 && search.print_matters && search.first_print > 0 &&
        !search.found) {
        result = run_schedules(explorer, &search);
    }
    fingerprints_destroy(&search.seen);
    fingerprints_destroy(&search.outputs);
    return result;
}

int explorer_replay(struct explorer *explorer, const struct order *order,
                    struct tracer tracer)
{
    struct trial trial;

    trial_init(&trial, explorer, order->schedule, NULL);
    trial.listener = tracer;

    int result = trial_run(&trial);

    order_destroy(&trial.order);
    return result;
}

static void describe_slip(const struct decision *decision, char *text)
{
    int used = snprintf(text, DECISION_TEXT_SIZE,
                        "the clock slips %u ms before ", decision->ms);
    size_t room = DECISION_TEXT_SIZE - (size_t)used;
    const char *name = decision->name;
    const char *noun = decision->kind == SLIP_AT_TIMEOUT ? "timeout" : "beat";

    text += used;
    if (decision->kind == SLIP_AT_LISTS) {
        snprintf(text, room, "the lists run in turn %" PRIu64, decision->turn);
    } else if (decision->kind == SLIP_AT_PASS && decision->turn == 0) {
        snprintf(text, room, "the entry timers pass");
    } else if (decision->kind == SLIP_AT_PASS) {
        snprintf(text, room, "the timers pass of turn %" PRIu64,
                 decision->turn);
    } else if (name[0] == '\0') {
        snprintf(text, room, "a %s reads its start", noun);
    } else {
        snprintf(text, room, "the %s '%s' reads its start", noun, name);
    }
}

void decision_describe(const struct decision *decision,
                       char text[DECISION_TEXT_SIZE])
{
    const char *job = decision->name[0] != '\0' ? decision->name : "pool";

    if (decision->kind == SLOW_FIRST_PRINT) {
        snprintf(text, DECISION_TEXT_SIZE, "the first print takes %u ms",
                 decision->ms);
    } else if (decision->kind == JOB_OVERTAKES) {
        snprintf(text, DECISION_TEXT_SIZE,
                 "a newer %s job finishes first in turn %" PRIu64, job,
                 decision->turn);
    } else if (decision->kind == JOB_IS_LATE) {
        snprintf(text, DECISION_TEXT_SIZE,
                 "the %s job misses the poll of turn %" PRIu64, job,
                 decision->turn);
    } else {
        describe_slip(decision, text);
    }
}

void order_print(const struct order *order)
{
    for (const char *at = order->output; *at != '\0'; at++) {
        if (*at != '\n') {
            putchar(*at);
        } else if (at[1] != '\0') {
            fputs(" | ", stdout);
        }
    }
    putchar('\n');
}

static void print_reasons(const struct order *order)
{
    char text[DECISION_TEXT_SIZE];

    if (order->decisions.count == 0) {
        puts("     if nothing is late");
    }
    for (size_t i = 0; i < order->decisions.count; i++) {
        decision_describe(ring_at(&order->decisions, i), text);
        printf("    %s %s\n", i == 0 ? " if" : "and", text);
    }
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

void explorer_print_report(const struct explorer *explorer)
{
    size_t count = explorer->orders.count;

    for (size_t i = 0; i < count; i++) {
        const struct order *order = explorer_order(explorer, i);

        printf("%2zu. ", i + 1);
        order_print(order);
        if (order->exit_code != 0) {
            printf("    with exit code %d\n", order->exit_code);
        }
        if (count > 1) {
            print_reasons(order);
        }
    }
    printf("%zu order%s in %zu schedule%s, with a stall budget of %u ms.\n",
           count, plural(count), explorer->schedules_run,
           plural(explorer->schedules_run), explorer->stall_budget);
    if (explorer->capped) {
        puts("The search stopped at its cap, so there may be more orders.");
    }
}
