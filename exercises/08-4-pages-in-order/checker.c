#include "checker.h"
#include "exercise.h"
#include "loop.h"

#include <stdlib.h>

static struct loop loop;
static struct book book;
static size_t printed;

static void typeset(struct job *job)
{
    (void)job;
}

static void print(struct loop *self, size_t number)
{
    note("page %zu in turn %d", number, (int)self->core.turn);
}

static void begin(size_t count)
{
    book = (struct book){.typeset = typeset,
                         .print = print,
                         .pages = calloc(count, sizeof(struct page)),
                         .count = count};
    OK(loop_init(&loop, simulated()));
    loop.pool.staff = POOL_BY_HAND;
    OK(book_start(&book, &loop.pool));
}

static void finish(size_t number)
{
    OK(pool_finish(&loop.pool, &book.pages[number].job));
    OK(loop_run_mode(&loop, RUN_NOWAIT));
}

static void end(void)
{
    loop_destroy(&loop);
    free(book.pages);
}

static void example(void)
{
    begin(4);
    finish(1);
    finish(0);
    finish(3);
    finish(2);
    end();
    expect_example();
}

static void cancelled(void)
{
    begin(4);
    OK(pool_cancel(&loop.pool, &book.pages[1].job));
    finish(2);
    finish(0);
    OK(pool_cancel(&loop.pool, &book.pages[3].job));
    end();
    expect_output("page 0 in turn 2 | page 2 in turn 2");
}

static void cancelled_late(void)
{
    begin(2);
    finish(1);
    OK(pool_cancel(&loop.pool, &book.pages[0].job));
    OK(loop_run_mode(&loop, RUN_NOWAIT));
    end();
    expect_output("page 1 in turn 2");
}

static void count_in_order(struct loop *self, size_t number)
{
    (void)self;
    expect_number("the next page", (int64_t)number, (int64_t)printed++);
}

static void shuffled(void)
{
    begin(100);
    book.print = count_in_order;
    for (size_t i = 1; i <= 100; i++) {
        finish(i * 37 % 100);
    }
    expect_number("pages printed", (int64_t)printed, 100);
    end();
}

static const char in_order[] = "pages come out in order, as early as they can";

const struct scenario scenarios[] = {
    {example, in_order, "pages 1, 0, 3 and 2 finish, one in each turn"},
    {cancelled, "a cancelled page is left out, and holds nothing up",
     "page 1 is cancelled, 2 and 0 finish, and 3 is cancelled"},
    {cancelled_late, "a cancelled page lets out those that waited for it",
     "page 1 finishes, and then page 0 is cancelled"},
    {shuffled, in_order, "100 pages finish in a jumble, page 0 last of all"},
    {0}};
