/* The first five minutes, on the book's own first step. */
#include "fixture.h"

#include <string.h>

#define FIRST "exercises/00-a-first-loop/main.c"
#define CHAPTER PROJECT_FOLDER "/chapters/00-first-loop/main.c"

static bool said_in_order(const char *first, const char *second)
{
    const char *at = strstr(printed.bytes, first);

    return at != NULL && strstr(at, second) != NULL;
}

static void opens_on_the_puzzle(void)
{
    CHECK(LEARN("start") == 0 && said("\n9 5 8 1 4 7 3 6 2\n"));
    CHECK(said("setImmediate(fanOut, 1);") && said("so far: 9\n"));
    CHECK(said(FIRST) && said("show 00-1"));
    CHECK(LEARN("loop") == 0 && said("\nScore: 0 of 4\n") && !said("agree"));
    CHECK(said("00-a-first-loop will win 4 more"));
}

static void shows_the_trap_that_was_fallen_into(void)
{
    CHECK(SHELL("cp \"$1\" " FIRST, CHAPTER) == 0);
    change(FIRST, "for (int left = immediates.count; left > 0; left--) {",
           "while (immediates.count > 0) { puts(\"debugging\");");
    CHECK(LEARN("check") == 1 && !said("fanOut"));
    CHECK(said_in_order("setImmediate(", "Node:      1 2 3\n"));
    CHECK(said_in_order("Your loop: 1 3 2\n", "waits for the next."));
    CHECK(said_in_order("Your loop:", "Scenario:"));
    CHECK(said("Run as:    3-one-turn-of-immediates.c"));
    CHECK(LEARN("loop") == 0 && said("\nScore: 3 of 4\n"));
}

static void passes_the_warm_ups_by(void)
{
    CHECK(SHELL("cp \"$1\" " FIRST, CHAPTER) == 0);
    CHECK(LEARN("check") == 0 && said("Won:       4 more"));
    CHECK(said("Read on:") && said("show 01-1"));
    CHECK(LEARN(NULL) == 0 && said("01-1-dinner-order: "));
}

static void follows_the_reader(void)
{
    solve("exercises/02-1-a-byte-at-a-time/answer.txt");
    CHECK(LEARN(NULL) == 0 && said("03-1-round-the-circle: "));
    solve("exercises/03-1-round-the-circle/answer.txt");
    CHECK(LEARN("check") == 0 && said("PASS 03-1") && said("show 01-1"));
    solve(ANSWER);
    CHECK(LEARN(NULL) == 0 && said("00-1-copy-or-pointer: "));
}

int main(void)
{
    static const char *const names[] = {
        "00-a-first-loop", "00-1-copy-or-pointer", "01-1-dinner-order",
        "02-1-a-byte-at-a-time", "03-1-round-the-circle"};

    fixture_open_empty();
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        add_exercise(names[i], names[i]);
    }
    opens_on_the_puzzle();
    shows_the_trap_that_was_fallen_into();
    passes_the_warm_ups_by();
    follows_the_reader();
    fixture_close();
    return 0;
}
