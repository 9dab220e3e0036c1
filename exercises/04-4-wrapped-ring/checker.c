#include "checker.h"
#include "exercise.h"

#include <stdlib.h>

static void push_range(struct numbers *numbers, int first, int last)
{
    for (int number = first; number <= last; number++) {
        OK(numbers_push(numbers, number));
    }
}

static void shift_and_print(struct numbers *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        note("%d", numbers_shift(numbers));
    }
}

static void example(void)
{
    struct numbers numbers = {0};

    push_range(&numbers, 1, 4);
    shift_and_print(&numbers, 2);
    push_range(&numbers, 5, 7);
    shift_and_print(&numbers, 5);
    free(numbers.items);
    expect_example();
}

static void never_wrapped(void)
{
    struct numbers numbers = {0};

    push_range(&numbers, 1, 9);
    shift_and_print(&numbers, 9);
    free(numbers.items);
    expect_output("1 2 3 4 5 6 7 8 9");
}

static void mixed(void)
{
    struct numbers numbers = {0};
    int pushed = 0;
    int shifted = 0;

    for (int step = 0; step < 5000; step++) {
        if (shifted == pushed || random_below(5) < 3) {
            OK(numbers_push(&numbers, ++pushed));
        } else {
            expect_number("the next out", numbers_shift(&numbers), ++shifted);
        }
    }
    free(numbers.items);
}

static const char rule[] =
    "numbers come out in the order in which they went in";

const struct scenario scenarios[] = {
    {example, rule, "push 1 to 4, shift two, push 5 to 7, shift the rest"},
    {never_wrapped, rule, "push 1 to 9, then shift them all"},
    {mixed, rule, "5,000 pushes and shifts, mixed at random"},
    {0}};
