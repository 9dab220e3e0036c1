#include "compare.h"

#include "child.h"
#include "string_list.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RUN_LIMIT_MS = 120000,
    LEARN_REFUSED = 3 /* It found no Node that will run on our loop. */
};

/* The build sets the paths. That of a peer that it did not find is empty. */
static const struct {
    const char *name;
    const char *program;
    const char *script;
} sides[SIDES] = {
    [LOOPBOOK] = {"loopbook", LOOPBOOK_PROGRAM, NULL},
    [LIBUV] = {"libuv", LIBUV_PROGRAM, NULL},
    [LIBEV] = {"libev", LIBEV_PROGRAM, NULL},
    [EPOLL] = {"epoll", EPOLL_PROGRAM, NULL},
    [NODE] = {"node", NODE_PROGRAM, NODE_SCRIPT},
};

const char *side_name(enum side side)
{
    return sides[side].name;
}

/** What a side prints, in order. */
struct report {
    double elapsed_ns, cpu_ns, bytes, done;
};

static struct report parse_report(const char *line)
{
    struct report report;
    char *rest;

    report.elapsed_ns = strtod(line, &rest);
    report.cpu_ns = strtod(rest, &rest);
    report.bytes = strtod(rest, &rest);
    report.done = strtod(rest, &rest);
    return report;
}

static bool is_bridged(enum side side, const struct workload *workload)
{
    return side == LOOPBOOK && workload->is_bridged;
}

static int run_side(struct child *child, enum side side,
                    const struct comparison *comparison)
{
    const char *variables[] = {"LOOPBOOK_NODE", NODE_PROGRAM, NULL};
    struct strings argv = {0};
    char count[24];

    snprintf(count, sizeof count, "%zu", comparison->count);
    if (is_bridged(side, comparison->workload)) {
        STRINGS_ADD(&argv, LEARN_PROGRAM, "node", "--real", NODE_SCRIPT);
    } else {
        STRINGS_ADD(&argv, sides[side].program, sides[side].script);
    }
    STRINGS_ADD(&argv, comparison->workload->name, count);
    int error = child_run(child, strings_array(&argv),
                          (struct child_options){.environment = variables,
                                                 .timeout_ms = RUN_LIMIT_MS});

    strings_free(&argv);
    return error;
}

/** Returns whether the run did all its work, and says why if it did not. */
static bool check_run(const struct child *child, enum side side,
                      const struct comparison *comparison, struct report report)
{
    const struct workload *workload = comparison->workload;
    size_t owed = comparison->count / (workload->cancels_half ? 2 : 1);

    if (!child_succeeded(child)) {
        fprintf(stderr, "bench: %s on %s %s\n%s", workload->name,
                side_name(side),
                child->end == CHILD_TIMED_OUT ? "took too long" : "failed",
                text_string(&child->errors));
        return false;
    }
    if (report.done != (double)owed || report.elapsed_ns <= 0) {
        fprintf(stderr, "bench: %s on %s made %.0f callbacks, not %zu\n",
                workload->name, side_name(side), report.done, owed);
        return false;
    }
    return true;
}

static enum status run_once(enum side side, const struct comparison *comparison,
                            struct report *report)
{
    struct child child;
    int error = run_side(&child, side, comparison);
    enum status status = FAILED;

    *report = parse_report(text_string(&child.output));
    if ((error == -ENOENT && side != LOOPBOOK) ||
        (is_bridged(side, comparison->workload) && child.end == CHILD_EXITED &&
         child.code == LEARN_REFUSED)) {
        status = MISSING;
    } else if (error < 0) {
        fprintf(stderr, "bench: %s: %s\n", sides[side].program,
                strerror(-error));
    } else if (check_run(&child, side, comparison, *report)) {
        status = MEASURED;
    }
    child_free(&child);
    return status;
}

static int compare_numbers(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;

    return (a > b) - (a < b);
}

static double median(double *numbers, size_t count)
{
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    return numbers[count / 2];
}

static struct figure summarize(const struct report *reports, size_t count,
                               struct method method)
{
    double ns[MOST_ROUNDS];
    double bytes[MOST_ROUNDS];

    for (size_t i = 0; i < method.rounds; i++) {
        ns[i] = method.cpu_time ? reports[i].cpu_ns : reports[i].elapsed_ns;
        bytes[i] = reports[i].bytes;
    }
    return (struct figure){MEASURED, median(ns, method.rounds) / (double)count,
                           median(bytes, method.rounds) / (double)count};
}

static enum status status_at_first(const struct workload *workload,
                                   enum side side)
{
    if (side != LOOPBOOK && !workload->peers[side]) {
        return NOT_ASKED;
    }
    return sides[side].program[0] != '\0' ? MEASURED : MISSING;
}

struct comparison compare(const struct workload *workload, size_t count,
                          struct method method)
{
    struct comparison comparison = {.workload = workload, .count = count};
    struct figure *figures = comparison.figures;
    struct report reports[SIDES][MOST_ROUNDS] = {0};

    for (enum side side = 0; side < SIDES; side++) {
        figures[side].status = status_at_first(workload, side);
    }
    for (size_t round = 0; round < method.rounds; round++) {
        for (enum side side = 0; side < SIDES; side++) {
            if (figures[side].status == MEASURED) {
                figures[side].status =
                    run_once(side, &comparison, &reports[side][round]);
            }
        }
    }
    for (enum side side = 0; side < SIDES; side++) {
        if (figures[side].status == MEASURED) {
            figures[side] = summarize(reports[side], count, method);
        }
    }
    return comparison;
}
