/* Puts what the explorer found into words. */
#include "explore.h"

#include <inttypes.h>
#include <stdio.h>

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
