/** @file
 * The checker's programs: making one up, cutting it down, and writing it out as
 * JavaScript.
 */
#ifndef LOOPBOOK_PLANS_H
#define LOOPBOOK_PLANS_H

#include "checker.h"

#include <stdio.h>

/** What a statement does, in the order in which the checks bring them in. */
enum deed {
    DO_TICK,
    DO_MICROTASK,
    DO_IMMEDIATE,
    DO_TIMEOUT,
    DO_BUSY,
    DO_INPUT
};

/** Each statement's callback prints a letter. */
enum {
    MOST_STATEMENTS = 12
};

/** A program. A callback's statements follow the call, one level deeper. */
struct plan {
    /** One call. */
    struct statement {
        enum deed deed; /**< Which. */
        int ms;         /**< A delay, a length, or when the input arrives. */
        int depth;      /**< How many callbacks it is within. */
    } statements[MOST_STATEMENTS]; /**< As they are written. */
    int count;                     /**< How many there are. */
};

/** Returns the index of what follows a statement and its callback. */
static inline int end_of(const struct plan *plan, int index)
{
    int end = index + 1;

    while (end < plan->count &&
           plan->statements[end].depth > plan->statements[index].depth) {
        end++;
    }
    return end;
}

/** Counts the statements that do this, for so many ms; or with -1, for any. */
static inline int count_alike(const struct plan *plan, enum deed deed, int ms)
{
    int count = 0;

    for (int i = 0; i < plan->count; i++) {
        count += plan->statements[i].deed == deed &&
                 (ms < 0 || plan->statements[i].ms == ms);
    }
    return count;
}

/**
 * Only a pair of neighbours may share a delay. Late timeouts that share one run
 * in an order of Node's own, which is for chapter 11.
 */
static inline int choose_delay(const struct plan *plan, int depth)
{
    int ms;

    for (int i = 0; i < plan->count; i++) {
        const struct statement *other = &plan->statements[i];

        if (other->deed == DO_TIMEOUT && other->depth == depth &&
            end_of(plan, i) == plan->count && random_below(3) == 0 &&
            count_alike(plan, DO_TIMEOUT, other->ms) == 1) {
            return other->ms;
        }
    }
    do {
        ms = 100 * (int)(1 + random_below(MOST_STATEMENTS));
    } while (count_alike(plan, DO_TIMEOUT, ms) > 0);
    return ms;
}

/** Makes up a program that uses the deeds up to `last`. */
static inline struct plan make_plan(enum deed last)
{
    struct plan plan = {0};
    int deepest = 0;

    while (plan.count < MOST_STATEMENTS) {
        struct statement next = {.deed = (enum deed)random_below(last + 1),
                                 .depth = deepest};

        while (next.depth > 0 && random_below(2) == 0) {
            next.depth--;
        }
        if (next.deed == DO_INPUT && count_alike(&plan, DO_INPUT, -1) > 0) {
            next.deed = DO_IMMEDIATE;
        }
        next.ms = next.deed == DO_TIMEOUT ? choose_delay(&plan, next.depth)
                  : next.deed == DO_BUSY  ? 250 + 500 * (int)random_below(3)
                                          : 325 * (int)random_below(4);
        plan.statements[plan.count++] = next;
        deepest = next.depth + (next.deed != DO_BUSY);
    }
    return plan;
}

/** Leaves out a statement. Its callback's are kept, or else go with it. */
static inline struct plan without(const struct plan *plan, int index,
                                  bool keeps_body)
{
    struct plan smaller = {0};

    for (int i = 0; i < plan->count; i++) {
        struct statement statement = plan->statements[i];
        bool is_within = i > index && i < end_of(plan, index);

        statement.depth -= is_within;
        if (i != index && (keeps_body || !is_within)) {
            smaller.statements[smaller.count++] = statement;
        }
    }
    return smaller;
}

/** Returns what a statement's callback prints. */
static inline char letter_of(const struct plan *plan, int index)
{
    char letter = 'a';

    for (int i = 0; i < index; i++) {
        letter = (char)(letter + (plan->statements[i].deed != DO_BUSY));
    }
    return letter;
}

/** Writes the statements from `index` up to `end`. */
static inline void write_statements(FILE *to, const struct plan *plan,
                                    int index, int end)
{
    static const char *const calls[] = {
        "process.nextTick(", "queueMicrotask(", "setImmediate(",
        "setTimeout(",       "busy(",           "process.stdin.once('data', "};

    for (; index < end; index = end_of(plan, index)) {
        const struct statement *statement = &plan->statements[index];
        int indent = 2 * statement->depth;

        fprintf(to, "%*s%s", indent, "", calls[statement->deed]);
        if (statement->deed == DO_BUSY) {
            fprintf(to, "%d", statement->ms);
        } else if (end_of(plan, index) == index + 1) {
            fprintf(to, "() => console.log('%c')", letter_of(plan, index));
        } else {
            fprintf(to, "() => {\n%*s  console.log('%c');\n", indent, "",
                    letter_of(plan, index));
            write_statements(to, plan, index + 1, end_of(plan, index));
            fprintf(to, "%*s}", indent, "");
        }
        if (statement->deed == DO_TIMEOUT) {
            fprintf(to, ", %d", statement->ms);
        }
        fputs(");", to);
        if (statement->deed == DO_INPUT) {
            fprintf(to, " // Input arrives at %d ms.", statement->ms);
        }
        fputc('\n', to);
    }
}

/** Writes a whole program. */
static inline void write_plan(FILE *to, const struct plan *plan)
{
    write_statements(to, plan, 0, plan->count);
    if (count_alike(plan, DO_BUSY, -1) > 0) {
        fputs("function busy(ms) {\n"
              "  for (const end = Date.now() + ms; Date.now() < end;);\n}\n",
              to);
    }
}

#endif
