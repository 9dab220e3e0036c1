/*
 * Needs no Node. Checks the explorer's short cut against the long way round:
 * merging runs that reach the same situation must lose no order.
 */
#include "demo.h"
#include "plan.h"

#include <stdio.h>
#include <stdlib.h>

/** Returns how many orders there are, or 0 if the search reached its cap. */
static size_t count_orders(struct plan *plan, bool merge)
{
    struct explorer explorer;

    explorer_init(&explorer, plan_program(plan));
    explorer.merge = merge;
    explorer.most_schedules = 5000;
    MUST(explorer_run(&explorer));

    size_t count = explorer.capped ? 0 : explorer.orders.count;

    explorer_destroy(&explorer);
    return count;
}

int main(int argc, char **argv)
{
    unsigned long seeds = argc > 1 ? strtoul(argv[1], NULL, 10) : 100;
    unsigned long races = 0;

    for (unsigned long seed = 1; seed <= seeds; seed++) {
        struct plan plan;

        plan_generate(&plan, &oracle_recipe, seed);

        size_t all = count_orders(&plan, false);
        size_t merged = count_orders(&plan, true);

        if (all != 0 && merged != all) {
            printf("Seed %lu has %zu orders, but %zu with merging.\n", seed,
                   all, merged);
            return 1;
        }
        races += all > 1;
    }
    printf("Merging lost no order of %lu races.\n", races);
    return races == 0;
}
