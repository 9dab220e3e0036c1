#include "checker.h"
#include "exercise.h"

static void add_all_and_list(struct alarm *alarms, size_t count)
{
    static struct alarm stray = {.name = "stray"};
    struct agenda agenda = {0};

    for (size_t i = 0; i < count; i++) {
        alarms[i].next = &stray; /* As if it had been in another agenda. */
        agenda_add(&agenda, &alarms[i]);
    }
    for (struct alarm *each = agenda.first; each; each = each->next) {
        note("%s", each->name);
    }
}

static void example(void)
{
    struct alarm alarms[] = {
        {"eggs", 300, NULL}, {"toast", 100, NULL}, {"tea", 100, NULL}};

    add_all_and_list(alarms, 3);
    expect_example();
}

static void no_ties(void)
{
    struct alarm alarms[] = {
        {"B", 20, NULL}, {"D", 40, NULL}, {"A", 0, NULL}, {"C", 30, NULL}};

    add_all_and_list(alarms, 4);
    expect_output("A B C D");
}

static void three_way_tie(void)
{
    struct alarm alarms[] = {{"A", 10, NULL}, {"B", 10, NULL}, {"C", 10, NULL}};

    add_all_and_list(alarms, 3);
    expect_output("A B C");
}

static void ties_in_the_middle(void)
{
    struct alarm alarms[] = {{"Z", 30, NULL}, {"Q", 20, NULL}, {"M", 10, NULL},
                             {"P", 20, NULL}, {"Y", 30, NULL}, {"R", 20, NULL}};

    add_all_and_list(alarms, 6);
    expect_output("M Q P R Z Y");
}

static void wide_deadlines(void)
{
    const uint64_t wide = UINT64_C(1) << 32;
    struct alarm alarms[] = {{"C", UINT64_MAX, NULL},
                             {"B", wide + 1, NULL},
                             {"D", UINT64_MAX, NULL},
                             {"A", 2, NULL}};

    add_all_and_list(alarms, 4);
    expect_output("A B C D");
}

static const char ties[] =
    "alarms with the same deadline go off in the order they were added";

const struct scenario scenarios[] = {
    {example, ties, "add eggs for 300 ms, then toast and tea for 100 ms"},
    {no_ties, "an earlier deadline goes first",
     "add B for 20 ms, D for 40, A for 0 and C for 30"},
    {three_way_tie, ties, "add A, B and C, each for 10 ms"},
    {ties_in_the_middle, ties,
     "add Z for 30 ms, Q for 20, M for 10, P for 20, Y for 30 and R for 20"},
    {wide_deadlines, "a deadline can be any uint64_t",
     "add C for UINT64_MAX, B for 2^32 + 1, D for UINT64_MAX and A for 2"},
    {0}};
