/* The commands of `learn`, on an incident and on the drill. */
#include "fixture.h"

#define INCIDENT "exercises/13-6-double-withdrawal/exercise.js"

static void tells_the_story(void)
{
    CHECK(LEARN("check", "13-6") == 1 && said("2 of 6 checks pass"));
    CHECK(said("A reads 100, B reads 100, A writes 20, B writes 20"));
    CHECK(said(INCIDENT) && !said("debug"));
    change(INCIDENT, "  if (balance",
           "  console.log('saw', balance); if (balance");
    CHECK(LEARN("run", "13-6") == 1 && said("A reads 100\nsaw 100\nB reads"));
    CHECK(LEARN("debug", "13-6") == 2 && said("JavaScript"));
}

static void does_not_grade_what_it_lacks(void)
{
    change(INCIDENT, "console.log(", "new Proxy({}, {}); console.log(");
    CHECK(LEARN("check", "13-6") == 3 && said("not graded") && said("Proxy"));
    CHECK(LEARN("reset", "13-6", "--yes") == 0 && !file_has(INCIDENT, "Proxy"));
}

static void counts_on_the_route_without_c(void)
{
    CHECK(LEARN("steps", "js") == 0 && said("0 of 2 solved"));
    solve(INCIDENT);
    CHECK(SHELL("printf '\\357\\273\\277' | cat - \"$1\" | "
                "awk '{ printf \"%s\\r\\n\", $0 }' > saved && mv saved \"$1\"",
                INCIDENT) == 0);
    CHECK(LEARN("check", "13-6") == 0 && said("6 checks, in all"));
    CHECK(LEARN("show") == 0 && said("1 of 2 solved"));
}

static void grades_a_class(void)
{
    const char *script =
        "\"$1\" grade --csv --chapter 13 . || "
        "{ test $? = 3 && \"$1\" grade --csv --chapter 13 --trust .; }";

    CHECK(SHELL(script, learn_program) == 0 && said("withdrawal,pass,6,6,"));
}

/* This is no variant, since on_node.js does not wait for real files. */
static void counts_a_turn_that_a_file_ends(void)
{
    const char *path = "exercises/05-7-frozen-export/exercise.js";

    add_exercise("05-7-frozen-export", "05-7-frozen-export");
    change(path, "await Promise.resolve();",
           "if (row % 2 === 0) await require('fs').promises.stat('.');");
    CHECK(LEARN("check", "05-7") == 0);
    change(path, "row % 2", "row % 3");
    CHECK(LEARN("check", "05-7") == 1 && said("after 60 ms"));
}

static void drills(void)
{
    CHECK(LEARN("drill", "--seed", "1008", "--show") == 0);
    CHECK(starts_with(printed.bytes, "queueMicrotask(") &&
          !exists(".drill-record"));
    CHECK(LEARN("drill", "--seed", "1008", "--answer", "d,a,b,c,e,g,f") == 0);
    CHECK(LEARN("drill", "--seed", "1010", "--answer", "E A B C D") == 1);
    CHECK(said("After \"A\", you have \"B\", but it prints \"C\""));
    CHECK(SHELL("printf '\\n?\\nhelp\\n???\\nA\\nq\\n' | \"$1\" drill",
                learn_program) == 0);
    CHECK(said(": await, level 1") && said("no answer yet") && said("WRONG"));
    CHECK(said("> Type the letters in order") && said("such as: B A C"));
    CHECK(said("ticks     level 1, 1 of 1 right"));
    CHECK(said("await     level 1, 0 of 2 right"));
    CHECK(LEARN("drill", "--seed", "x") == 2 && said("whole number"));
    CHECK(LEARN("drill", "--topic", "tea") == 2 && said("modules"));
    CHECK(LEARN("drill", "--answer", "A") == 2 &&
          LEARN("drill", "--seed") == 2);
}

int main(void)
{
    fixture_open();
    add_exercise("13-6-double-withdrawal", "13-6-double-withdrawal");
    tells_the_story();
    does_not_grade_what_it_lacks();
    counts_on_the_route_without_c();
    grades_a_class();
    counts_a_turn_that_a_file_ends();
    drills();
    fixture_close();
    return 0;
}
