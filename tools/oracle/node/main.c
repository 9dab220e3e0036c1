/* Runs seeded programs on real Node and on our runtime, and compares them. */
#include "child.h"
#include "demo.h"
#include "plan.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Far longer than any timer of a plan: a longer stall adds nothing new. */
    LARGEST_BUDGET = 128,
    MOST_SCHEDULES = 200000,
    NODE_TIMEOUT_MS = 120000,
    /* Before 1.48, a timer could fire twice in one timers pass. */
    FIRST_MODELLED_LIBUV_MINOR = 48
};

struct settings {
    const char *node;
    uint64_t seed;
    uint64_t count;
    bool show;
    bool old_libuv;
};

struct tally {
    uint64_t programs;
    uint64_t one_order;
    uint64_t capped;
    uint64_t retried;
    uint64_t excused;
    uint64_t endless;
    uint64_t disagreements;
    unsigned largest_budget;
};

static const char usage[] =
    "usage: oracle-node [flag...]\n"
    "  --count N    how many programs to compare (100)\n"
    "  --seed N     the seed of the first; the rest count up (1)\n"
    "  --node PATH  the Node to judge by (node)\n"
    "  --show       print the programs and our orders, and run no Node\n";

static _Noreturn void refuse(const char *problem, const char *flag)
{
    fprintf(stderr, "oracle-node: %s '%s'\n%s", problem, flag, usage);
    exit(2);
}

static uint64_t number_after(char **flag, long long least)
{
    char *end = NULL;

    errno = 0;
    long long number = flag[1] != NULL ? strtoll(flag[1], &end, 10) : -1;

    if (number < least || errno != 0 || end == flag[1] || *end != '\0') {
        refuse(least > 0 ? "a number from 1 up must follow"
                         : "a number from 0 up must follow",
               flag[0]);
    }
    return (uint64_t)number;
}

static struct settings read_flags(char **argv)
{
    struct settings settings = {.node = "node", .seed = 1, .count = 100};

    for (char **flag = argv + 1; *flag != NULL; flag++) {
        if (strcmp(*flag, "--count") == 0) {
            settings.count = number_after(flag++, 1);
        } else if (strcmp(*flag, "--seed") == 0) {
            settings.seed = number_after(flag++, 0);
        } else if (strcmp(*flag, "--node") == 0) {
            if (flag[1] == NULL) {
                refuse("a path must follow", *flag);
            }
            settings.node = *++flag;
        } else if (strcmp(*flag, "--show") == 0) {
            settings.show = true;
        } else if (strcmp(*flag, "--help") == 0) {
            fputs(usage, stdout);
            exit(0);
        } else {
            refuse("unknown flag", *flag);
        }
    }
    return settings;
}

/**
 * `--eval` runs its source as a CommonJS script, before the loop starts.
 *
 * The other flags stop V8 from giving the loop garbage-collection tasks. Those
 * wake poll and are followed by a drain, so an order could depend on the heap.
 */
static void run_node(struct child *child, const char *node, const char *source)
{
    const char *const argv[] = {
        node, "--no-minor-gc-task", "--no-memory-reducer", "--eval", source,
        NULL};
    int error = child_run(child, argv,
                          (struct child_options){.timeout_ms = NODE_TIMEOUT_MS,
                                                 .output_limit = 1 << 16});

    if (error < 0) {
        fprintf(stderr, "oracle-node: cannot run %s: %s\n", node,
                strerror(-error));
        exit(2);
    }
}

/** Prints which Node it is, and returns whether its libuv is before ours. */
static bool introduce_node(const char *node)
{
    struct child child;

    run_node(&child, node,
             "console.log(`Node ${process.version}, libuv ` + "
             "process.versions.uv)");

    const char *line = text_string(&child.output);
    const char *libuv = strstr(line, "libuv 1.");

    if (!child_succeeded(&child) || libuv == NULL) {
        fprintf(stderr, "oracle-node: %s does not answer as Node does\n%s",
                node, text_string(&child.errors));
        exit(2);
    }
    long minor = strtol(libuv + strlen("libuv 1."), NULL, 10);

    fputs(line, stdout);
    child_free(&child);
    return minor < FIRST_MODELLED_LIBUV_MINOR;
}

static bool has_order(const struct explorer *explorer, const struct child *node)
{
    for (size_t i = 0; i < explorer->orders.count; i++) {
        const struct order *order = explorer_order(explorer, i);

        if (node->end == CHILD_EXITED && order->exit_code == node->code &&
            strcmp(order->output, text_string(&node->output)) == 0) {
            return true;
        }
    }
    return false;
}

/** A busy machine stalls for longer. Returns the budget that does it, or 0. */
static unsigned find_with_larger_budget(struct plan *plan,
                                        const struct child *node)
{
    struct explorer explorer;
    bool found = false;

    explorer_init(&explorer, plan_program(plan));
    explorer.wanted = text_string(&node->output);
    explorer.most_schedules = MOST_SCHEDULES;
    while (!found && explorer.stall_budget < LARGEST_BUDGET) {
        explorer.stall_budget *= 2;
        MUST(explorer_run(&explorer));
        found = has_order(&explorer, node);
    }
    explorer_destroy(&explorer);
    return found ? explorer.stall_budget : 0;
}

static void print_disagreement(uint64_t seed, const char *source,
                               const struct explorer *explorer,
                               const struct child *node)
{
    printf("\nDisagreement on seed %" PRIu64 ":\n\n%s\n", seed, source);
    printf("Node %s %d, after:\n    ",
           node->end == CHILD_EXITED ? "exited with code" : "was killed; code",
           node->code);
    order_print(&(struct order){.output = (char *)text_string(&node->output)});
    printf("%s\nOur orders:\n", text_string(&node->errors));
    explorer_print_report(explorer);
    fflush(stdout);
}

/** Returns whether Node's run is one that we can account for. */
static bool judge(const struct settings *settings, struct plan *plan,
                  const struct explorer *explorer, const struct child *node,
                  struct tally *tally)
{
    if (has_order(explorer, node)) {
        return true;
    }
    unsigned budget = find_with_larger_budget(plan, node);

    if (budget > 0) {
        tally->retried++;
        if (budget > tally->largest_budget) {
            tally->largest_budget = budget;
        }
    } else if (settings->old_libuv && plan->times_in_drain) {
        tally->excused++;
    } else {
        tally->disagreements++;
        return false;
    }
    return true;
}

static void compare(const struct settings *settings, uint64_t seed,
                    struct tally *tally)
{
    struct plan plan;
    struct text source = {0};
    struct explorer explorer;
    struct child node;

    plan_generate(&plan, &oracle_recipe, seed);
    plan_write(&plan, &source);
    explorer_init(&explorer, plan_program(&plan));
    MUST(explorer_run(&explorer));
    tally->programs++;
    tally->capped += explorer.capped;
    tally->one_order += explorer.orders.count == 1 && !explorer.capped;
    if (settings->show) {
        printf("// Seed %" PRIu64 "\n%s\n/*\n", seed, source.bytes);
        explorer_print_report(&explorer);
        puts("*/");
    } else {
        run_node(&node, settings->node, source.bytes);
        if (node.end == CHILD_FLOODED) {
            /* Every plan ends, so this is the bug that the README describes. */
            printf("Node never ends on seed %" PRIu64 ".\n", seed);
            tally->endless++;
        } else if (!judge(settings, &plan, &explorer, &node, tally)) {
            print_disagreement(seed, source.bytes, &explorer, &node);
        }
        child_free(&node);
    }
    explorer_destroy(&explorer);
    text_free(&source);
}

static void print_tally(const struct tally *tally)
{
    printf("%8" PRIu64 " programs\n", tally->programs);
    printf("%8" PRIu64 " with exactly one order\n", tally->one_order);
    printf("%8" PRIu64 " whose search reached its cap\n", tally->capped);
    printf("%8" PRIu64 " that agreed only under a larger budget",
           tally->retried);
    if (tally->retried > 0) {
        printf(", of at most %u ms", tally->largest_budget);
    }
    putchar('\n');
    if (tally->excused > 0) {
        printf("%8" PRIu64 " not judged: a libuv before 1.48 can run a timer "
               "early if a drain starts it\n",
               tally->excused);
    }
    if (tally->endless > 0) {
        printf("%8" PRIu64 " not judged: Node itself went round for ever\n",
               tally->endless);
    }
    printf("%8" PRIu64 " disagreements\n", tally->disagreements);
}

int main(int argc, char **argv)
{
    struct settings settings = read_flags(argv);
    struct tally tally = {0};

    (void)argc;
    if (!settings.show) {
        settings.old_libuv = introduce_node(settings.node);
    }
    for (uint64_t i = 0; i < settings.count; i++) {
        compare(&settings, settings.seed + i, &tally);
    }
    if (!settings.show) {
        print_tally(&tally);
    }
    return tally.disagreements > 0;
}
