#include "explore.h"
#include "sample.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_NUMBER = 100000
};

/** What the explorer's flags ask for. */
struct request {
    bool list;      /* --orders */
    bool report;    /* --why */
    unsigned order; /* --order N, or 0 */
};

static int run_script(struct runtime *runtime, void *context)
{
    (void)context;
    return runtime_run(runtime, (struct task){.run = script});
}

static unsigned number_after(char **flag, unsigned least)
{
    char *end = NULL;
    long number = flag[1] != NULL ? strtol(flag[1], &end, 10) : -1;

    if (number < least || number > LARGEST_NUMBER || end == flag[1] ||
        *end != '\0') {
        fprintf(stderr, "%s needs a whole number from %u to %d\n", flag[0],
                least, LARGEST_NUMBER);
        exit(2);
    }
    return (unsigned)number;
}

static void print_help(void)
{
    puts("To explore every schedule, on a simulated clock:\n"
         "  --orders     list the orders in which the lines can come\n"
         "  --why        the same, with what decides each\n"
         "  --order N    run so as to give the Nth; goes well with --trace\n"
         "  --stall MS   how much time one run may lose (2)\n");
}

/** Takes the explorer's flags out of `argv`. Returns how many words remain. */
static int take_flags(char **argv, struct request *request,
                      struct explorer *explorer)
{
    int kept = 1;

    for (char **flag = argv + 1; *flag != NULL; flag++) {
        if (strcmp(*flag, "--orders") == 0) {
            request->list = true;
        } else if (strcmp(*flag, "--why") == 0) {
            request->report = true;
        } else if (strcmp(*flag, "--order") == 0) {
            request->order = number_after(flag++, 1);
        } else if (strcmp(*flag, "--stall") == 0) {
            explorer->stall_budget = number_after(flag++, 0);
        } else {
            if (strcmp(*flag, "--help") == 0) {
                print_help();
            }
            argv[kept++] = *flag;
        }
    }
    return kept;
}

static int run_once(struct options options)
{
    struct runtime runtime;

    MUST(runtime_init(&runtime, options));
    int code = (int)MUST(run_script(&runtime, NULL));

    runtime_destroy(&runtime);
    return code;
}

static void list_orders(const struct explorer *explorer)
{
    for (size_t i = 0; i < explorer->orders.count; i++) {
        order_print(explorer_order(explorer, i));
    }
    if (explorer->capped) {
        fputs("The search stopped at its cap; there may be more.\n", stderr);
    }
}

static int replay(struct explorer *explorer, unsigned number,
                  struct tracer tracer)
{
    if (number > explorer->orders.count) {
        fprintf(stderr, "There is no order %u: the last is %zu.\n", number,
                explorer->orders.count);
        return 2;
    }
    const struct order *order = explorer_order(explorer, number - 1);

    return (int)MUST(explorer_replay(explorer, order, tracer));
}

int main(int argc, char **argv)
{
    struct request request = {0};
    struct explorer explorer;
    struct demo demo;
    int code = 0;

    explorer_init(&explorer, (struct program){.run = run_script});
    argc = take_flags(argv, &request, &explorer);

    struct options options = demo_options(&demo, argc, argv);

    if (!request.list && !request.report && request.order == 0) {
        return run_once(options);
    }
    MUST(explorer_run(&explorer));
    if (request.order > 0) {
        code = replay(&explorer, request.order, options.tracer);
    } else if (request.report) {
        explorer_print_report(&explorer);
    } else {
        list_orders(&explorer);
    }
    explorer_destroy(&explorer);
    return code;
}
