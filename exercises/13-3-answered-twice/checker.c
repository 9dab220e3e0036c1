#include "checker.h"
#include "exercise.h"
#include "explore.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/** One call of stat_in_time(). A list of them ends with a nameless one. */
struct call {
    char *name;
    const char *path;
    double limit;
};

static void print_answer(struct runtime *runtime,
                         const struct file_result *result, void *name)
{
    const char *word = result->error == 0            ? "found"
                       : result->error == -ETIMEDOUT ? "late"
                                                     : "missing";

    OK(console_log(runtime, "%s:%s", (char *)name, word));
}

static void script(struct runtime *runtime, void *calls)
{
    for (const struct call *call = calls; call->name != NULL; call++) {
        OK(stat_in_time(runtime, call->path, call->limit,
                        (struct file_task){print_answer, call->name, NULL}));
    }
}

static int run(struct runtime *runtime, void *calls)
{
    return runtime_run(runtime, (struct task){script, calls, NULL});
}

static int compare_orders(const void *one, const void *other)
{
    return strcmp(((const struct order *)one)->output,
                  ((const struct order *)other)->output);
}

/** Notes the orders, sorted, one to a line, with commas between the answers. */
static void note_orders(struct call *calls)
{
    struct explorer explorer;

    explorer_init(&explorer, (struct program){.run = run, .context = calls});
    OK(explorer_run(&explorer));
    qsort(explorer.orders.items, explorer.orders.count, sizeof(struct order),
          compare_orders);
    for (size_t i = 0; i < explorer.orders.count; i++) {
        char *output = explorer_order(&explorer, i)->output;
        const char *first = strtok(output, "\n");
        const char *second = strtok(NULL, "\n");
        const char *third = strtok(NULL, "\n");

        note("%s%s%s%s", first ? first : "(no answer)", second ? ", " : "",
             second ? second : "", third ? ", and more" : "");
    }
    explorer_destroy(&explorer);
}

static void example(void)
{
    note_orders((struct call[]){{"A", ".", 2}, {0}});
    expect_example();
}

static void missing_file(void)
{
    note_orders((struct call[]){{"A", "no such file", 1}, {0}});
    expect_output("A:late | A:missing");
}

static void two_at_once(void)
{
    note_orders((struct call[]){{"A", ".", 2}, {"B", ".", 1000}, {0}});
    expect_output("A:found, B:found | A:late, B:found | B:found, A:found | "
                  "B:found, A:late");
}

const struct scenario scenarios[] = {
    {example, "there is exactly one answer, also when the limit passes first",
     "every order of a stat with a limit of 2 ms"},
    {missing_file, "the file's own error is passed on, if it is in time",
     "every order of a stat of a missing file, with a limit of 1 ms"},
    {two_at_once, "each attempt is answered once, whatever the other does",
     "every order of A, with a limit of 2 ms, and B, with one of 1000"},
    {0}};
