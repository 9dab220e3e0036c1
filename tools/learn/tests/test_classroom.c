#include "fixture.h"

#include <stdlib.h>

/** Runs `learn` in the project, after a shell's command. */
#define LEARN_AFTER(command, ...)                                              \
    SHELL(command " && exec \"$@\"", learn_program, __VA_ARGS__)

/** These tests run on any system. test_confinement.c has the rest. */
#define GRADE(...) LEARN_AFTER(":", "grade", "--csv", "--trust", __VA_ARGS__)

static void enrol(const char *folder)
{
    CHECK(SHELL("mkdir -- \"$1\" && cp -R exercises "
                "\"./$1\"",
                folder) == 0);
}

static void make_a_class(void)
{
    enrol("=1+2");
    solve(ANSWER);
    solve(TIES);
    enrol("ada");
    enrol("Bo, \"B\"");
    change("Bo, \"B\"/" TIES, "{\n",
           "{\nif (alarm->due == 0) __builtin_trap();\n");
    save("Bo, \"B\"/exercises/01-9-timer-ties/checker.c", "#error never read");
    CHECK(SHELL("cd \"$1\" && rm $2 && mkfifo $2", "Bo, \"B\"", ANSWER) == 0);
}

static void grades_each_folder_with_the_teachers_checkers(void)
{
    CHECK(GRADE("Bo, \"B\"", "ada", "=1+2") == 0);
    CHECK(said("\nfolder,exercise,result,checks_passed,checks_total,reason\n"));
    CHECK(said("\n\"Bo, \"\"B\"\"\",01-1-dinner-order,error,0,1,"));
    CHECK(said("\n\"Bo, \"\"B\"\"\",01-9-timer-ties,fail,1,") && said("crash"));
    CHECK(said("\nada,01-1-dinner-order,pass,1,1,\nada,01-9-timer-ties,pass,"));
    CHECK(said("\nada,02-2-poll-timeout,untouched,0,"));
    CHECK(said("\n'=1+2,01-9-timer-ties,untouched,") && said("your rights"));
}

static void grades_by_chapter(void)
{
    CHECK(GRADE("--chapter", "2-3,9", "ada", "x") == 1);
    CHECK(said("\nada,02-2") && !said("01-") &&
          said("\nx,02-2-poll-timeout,error"));
    CHECK(SHELL("mkdir -p y/exercises/exercises/01-9-timer-ties", NULL) == 0);
    CHECK(GRADE("y") == 1 && said("directly in it") && !said("untouched"));
    CHECK(LEARN("grade", "--csv", "--chapter", "3-1", "ada") == 2);
    CHECK(LEARN("grade", "--csv", "--chapter", "one", "ada") == 2);
    CHECK(LEARN("grade", "ada") == 2 && said("needs --csv"));
}

static void writes_no_formula_whatever_splits_the_cells(void)
{
    enrol("a;\"=1");
    save("a;\"=1/" TIES, "#error x;=1+1; @y,-z");
    CHECK(GRADE("a;\"=1") == 0 &&
          said("\n\"a;'\"\"=1\",01-9-timer-ties,fail,"));
    CHECK(said("x;'=1+1;' @y,'-z") && !said(";=") && !said("; @"));
}

static void follows_no_link_to_anothers_work(void)
{
    CHECK(SHELL("mkdir -p one two/exercises && ln -s ../ada/exercises one && "
                "ln -s ../../solutions/01-9-timer-ties two/exercises",
                NULL) == 0);
    CHECK(GRADE("one", "two") == 0 && !said(",pass,"));
    CHECK(said("\none,01-9-timer-ties,error,") &&
          said("\ntwo,01-9-timer-ties,error,"));
}

/** The second student's code signals `learn`, whose number is in a file. */
static void prints_all_of_the_table_or_none(void)
{
    static const char script[] =
        "sh -c \"$1\"' echo $$ > pid; exec \"$@\"' sh \"$2\" "
        "grade --csv --trust ada cy > marks; cat marks";

    enrol("cy");
    change("cy/" TIES, "#include",
           "#include <stdlib.h>\n__attribute__((constructor))\n"
           "static void hang_up(void) { system(\"kill -HUP $(cat "
           "\\\"$LOOPBOOK_ROOT/pid\\\")\"); }\n#include");
    CHECK(SHELL(script, "", learn_program) == 0 && !said("folder,"));
    CHECK(SHELL(script, "trap '' HUP;", learn_program) == 0);
    CHECK(said("\nada,01-9-timer-ties,pass,") && said("\ncy,02-2"));
}

static void takes_no_key_from_the_learners_folder(void)
{
    save("solutions/01-1-dinner-order/answer.txt", "anything");
    save(ANSWER, "anything");
    CHECK(LEARN("check", "01-1") == 1);
}

static void does_not_blame_the_learner_for_the_machine(void)
{
    /* What is remembered outlasts this test, so the file must be new. */
    change(TIES, "Why", getenv("LOOPBOOK_ROOT"));
    CHECK(LEARN_AFTER("ulimit -f 8", "check", "01-9") == 3 &&
          said("not graded"));
    CHECK(LEARN_AFTER("PATH=/nowhere", "check", "01-9") != 1);
    CHECK(LEARN("list") == 0 && said("solved   01-9"));
}

/** Only a sanitizer minds the limit, and `learn` itself may have one. */
static void takes_no_limit_on_memory_for_a_crash(void)
{
    /* A sanitizer that cannot start may abort, so the shell outlives it. */
    static const char script[] = "ulimit -v 4000000; \"$@\" || exit 1";

    if (SHELL(script, learn_program, "list") == 0) {
        CHECK(SHELL(script, learn_program, "run", "01-9") == 0 ||
              said("`ulimit -v`"));
        CHECK(!said("a crash"));
    } else {
        CHECK(said("Sanitizer") && !said("solved"));
    }
}

static void works_without_the_solutions(void)
{
    add_exercise("01-1-dinner-order", "01-8-dinner-order");
    solve("exercises/01-8-dinner-order/answer.txt");
    remove_folder("solutions");
    CHECK(!file_has("exercises/01-8-dinner-order/key.txt", "salad"));
    CHECK(LEARN("check", "01-8") == 0 && !said("Compare:"));
    save("exercises/01-8-dinner-order/answer.txt", "soup");
    CHECK(LEARN("check", "01-8") == 1 && said("by deadline"));
    CHECK(LEARN("check", "01-9") == 0);
    CHECK(LEARN("solution", "01-9") == 1 && said("has no solution"));
    CHECK(LEARN("reset", "--yes", "01-9") == 0 && file_has(TIES, "agenda_add"));
    CHECK(LEARN("list") == 0 && said("to do    01-9"));
}

static void refuses_to_run_from_a_copy_of_its_folder(void)
{
    save(TIES, "my work");
    CHECK(SHELL("mkdir -p copy/bin && cp \"$1\" "
                "copy/bin &&"
                ": > copy/CMakeCache.txt && copy/bin/learn reset --yes 01-9",
                learn_program) == 2);
    CHECK(said("copied or moved") && file_has(TIES, "my work"));
}

int main(void)
{
    fixture_open();
    make_a_class();
    grades_each_folder_with_the_teachers_checkers();
    grades_by_chapter();
    writes_no_formula_whatever_splits_the_cells();
    follows_no_link_to_anothers_work();
    prints_all_of_the_table_or_none();
    takes_no_key_from_the_learners_folder();
    does_not_blame_the_learner_for_the_machine();
    takes_no_limit_on_memory_for_a_crash();
    works_without_the_solutions();
    refuses_to_run_from_a_copy_of_its_folder();
    fixture_close();
    return 0;
}
