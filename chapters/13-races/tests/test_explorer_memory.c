/* The explorer gives up cleanly, whichever allocation fails. */
#include "exploring.h"
#include "scarcity.h"

#include <errno.h>

static long refusals;

static void print(struct runtime *runtime, void *label)
{
    (void)console_log(runtime, "%s", (char *)label);
}

static void on_stat(struct runtime *runtime, const struct file_result *result,
                    void *label)
{
    (void)result;
    print(runtime, label);
}

STEP(three_rivals)
{
    (void)set_timeout(runtime, (struct task){print, "T", NULL}, 1);
    (void)set_immediate(runtime, (struct task){print, "I", NULL});
    (void)files_stat(&runtime->files, ".",
                     (struct file_task){on_stat, "S", NULL});
}

static void attempt(long count)
{
    struct explorer explorer = explorer_of(three_rivals);

    explorer.stall_budget = 1;
    explorer.first_print = 0;
    fail_allocation(count);

    int result = explorer_run(&explorer);

    if (!allocation_failed) {
        CHECK_EQUAL(result, 0);
        CHECK_EQUAL(explorer.orders.count, 5); /* All but S, T, I. */
    } else {
        /* If only the script is told, that run is unlike the others. */
        CHECK(result == -ENOMEM || result == -EINVAL || result == 0);
        refusals += result == -ENOMEM;
    }
    explorer_destroy(&explorer);
}

static void each_allocation_fails_in_turn(void)
{
    refusals = 0;
    CHECK(fail_each_allocation(attempt) > 100);
    CHECK(refusals > 50);
}

CASES(CASE(each_allocation_fails_in_turn));
