#include "checker.h"
#include "exercise.h"
#include "explore.h"

#include <stdio.h>
#include <string.h>

/** One call of print_pages(). */
struct request {
    const char *const *paths;
    size_t count;
};

static const char *const story[] = {"once", "upon", "time"};

/** Makes files that each hold their own name. */
static void write_pages(void)
{
    for (size_t i = 0; i < 3; i++) {
        FILE *file = fopen(story[i], "w");

        if (file == NULL || fputs(story[i], file) < 0 || fclose(file) != 0) {
            fail("a folder that can be written to", "an error");
        }
    }
}

static void script(struct runtime *runtime, void *context)
{
    const struct request *request = context;

    print_pages(runtime, request->paths, request->count);
}

static int run(struct runtime *runtime, void *request)
{
    return runtime_run(runtime, (struct task){script, request, NULL});
}

static void note_orders(struct request request)
{
    struct explorer explorer;

    write_pages();
    explorer_init(&explorer, (struct program){.run = run, .context = &request});
    explorer.most_schedules = 300;
    OK(explorer_run(&explorer));
    for (size_t i = 0; i < explorer.orders.count && i < 2; i++) {
        char *line = strtok(explorer_order(&explorer, i)->output, "\n");

        if (i > 0) {
            note("and in another order:");
        }
        for (; line != NULL; line = strtok(NULL, "\n")) {
            note("%s", line);
        }
    }
    explorer_destroy(&explorer);
}

static void example(void)
{
    note_orders((struct request){story, 3});
    expect_example();
}

static void missing_page(void)
{
    note_orders((struct request){(const char *[]){"time", "lost"}, 2});
    expect_output("time ?");
}

static void no_pages(void)
{
    note_orders((struct request){story, 0});
    expect_output("");
}

static void ask_by_hand(struct runtime *runtime)
{
    write_pages();
    OK(runtime_init(runtime, simulated()));
    runtime->loop.pool.staff = POOL_BY_HAND;
    print_pages(runtime, story, 2);
}

/** Finishes one job, if any is waiting, and lets the loop report it. */
static void finish(struct runtime *runtime, struct link *link)
{
    struct pool *pool = &runtime->loop.pool;

    if (link != &pool->waiting.head) {
        OK(pool_finish(pool, CONTAINER_OF(link, struct job, link)));
        OK(loop_run_mode(&runtime->loop, RUN_NOWAIT));
    }
}

static void slow_last_page(void)
{
    static struct runtime runtime;
    struct link *head = &runtime.loop.pool.waiting.head;

    ask_by_hand(&runtime);
    expect(head->next != head && head->next->next != head,
           "both reads under way at once", "fewer");
    /* A read is four jobs, and each new one joins the back of the queue. */
    finish(&runtime, head->next);
    for (int i = 0; i < 3; i++) {
        finish(&runtime, head->previous);
    }
    expect_output("once");
    for (int i = 0; i < 4; i++) {
        finish(&runtime, head->next);
    }
    expect_output("upon");
    runtime_destroy(&runtime);
}

static void two_books(void)
{
    static struct runtime runtime;

    write_pages();
    OK(runtime_init(&runtime, simulated()));
    print_pages(&runtime, story, 2);
    print_pages(&runtime, story + 2, 1);
    OK(loop_run(&runtime.loop));
    runtime_destroy(&runtime);
    expect_output("once upon time");
}

static const char in_order[] =
    "in every schedule, the pages come in the order of the paths";

const struct scenario scenarios[] = {
    {example, in_order, "every order of three pages"},
    {missing_page, in_order, "every order of a page and a missing file"},
    {no_pages, "a book may be empty", "print no pages"},
    {slow_last_page, "the reads begin together, and no page waits for a later",
     "of two reads, let only the first finish; then the other"},
    {two_books, "each call keeps its own pages",
     "print a book of two pages and one of one, at the same time"},
    {0}};
