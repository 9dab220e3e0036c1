/* A build step, from its writing to the loop that it becomes a part of. */
#include "fixture.h"
#include "lines.h"

#include <stdlib.h>
#include <string.h>

#define STEP "exercises/01-z-while/"

static void write_the_step(void)
{
    add_step("01-z-while", "run.c");
    save(STEP "checker.c",
         "#include \"checker.h\"\n#include \"loop.h\"\n"
         "static void ring(struct loop *l, struct timer *t) { note(\"fine\"); "
         "}\n"
         "static void run(void) { struct loop l; loop_init(&l, simulated());\n"
         "struct timer t = {.callback = ring}; timer_start(&l.timers, &t, 5);\n"
         "loop_run(&l); loop_destroy(&l); expect_example(); }\n"
         "const struct scenario scenarios[] = {{run, \"it rings\", \"s\"}, "
         "{0}};");
    save(STEP "variants.txt", "== stub fails: it rings\n"
                              "-- body loop_run\n    return 0;\n\n"
                              "== right: the same\n"
                              "== wrong fails: must define loop_run\n"
                              "-- drop loop_run\n");
    CHECK(AUTHOR("write", "01-z") == 0 && !file_has(STEP "run.c", "while ("));
    CHECK(AUTHOR("brief", "01-z") == 1 && said("needs a witness"));
    CHECK(SHELL("mkdir " STEP
                "witnesses && cp \"$1\"/exercises/01-c-*/witnesses/1-* " STEP
                "witnesses",
                PROJECT_FOLDER) == 0);
    CHECK(AUTHOR("fresh", "01-z") == 0 && AUTHOR("prove", "01-z") == 0);
    CHECK(said("caught by 1-"));
}

/** One of the mutants loops until it is stopped. */
static void finds_what_the_checker_misses(void)
{
    CHECK(AUTHOR("mutate", "01-z") == 0 && said("still passes\n  - while ("));
    CHECK(!said("- timers_run("));
}

static void needs_a_right_answer_to_pass(void)
{
    change(STEP "variants.txt", "the same\n",
           "not so\n-- body loop_run\nreturn 0;\n");
    CHECK(AUTHOR("prove", "01-z") == 1 && said("a right answer must pass"));
}

static void comes_first_unless_skipped(void)
{
    CHECK(LEARN(NULL) == 0 && said("01-z-while: A step (build; hard"));
    CHECK(said("0 of 2 solved") && !said("File:"));
    CHECK(LEARN("list") == 0 && said("hard   25 minutes"));
    CHECK(LEARN("steps", "skip") == 0 && said("Dinner order") &&
          said("0 of 1"));
    CHECK(LEARN("check") == 1 && said("FAIL 01-1"));
    CHECK(LEARN("steps", "sometimes") == 2);
    CHECK(LEARN("steps", "only") == 0 && said("01-z-while") && said("0 of 1"));
    CHECK(LEARN("solution", "01-z") == 0 && said("while (") &&
          said("reasoning"));
}

static void runs_the_chapters_program_on_the_learners_file(void)
{
    CHECK(SHELL("cp \"$1\"/chapters/01-*/run.c \"" STEP "\"", PROJECT_FOLDER) ==
          0);
    CHECK(LEARN("check") == 0 && said("chapter 1's program has just run"));
    CHECK(said("It prints:") && said("Every build step is solved"));
    CHECK(LEARN("run", "01-z", "--trace") == 0 && said("wait up to 5 ms"));
    change(STEP "run.c", "while (", "if (");
    CHECK(LEARN("check", "01-z") == 0 &&
          said("chapter 1's program goes wrong"));
}

/** A later chapter replaces this timeouts.c, so chapter 10 is the last with it.
 */
static void exports_the_stage_that_is_most_the_learners(void)
{
    char *folder = format("%s/my loop", getenv("LOOPBOOK_ROOT"));

    add_step("02-z-backend", "backend_poll.c");
    add_step("04-z-timeouts", "timeouts.c");
    change("exercises/02-z-backend/backend_poll.c", "Yours", "Mine");
    change("exercises/04-z-timeouts/timeouts.c", "Yours", "Mine");
    CHECK(SHELL("cd exercises && mkdir 02-z-backend/own && "
                "echo '#include \"../../shared.h\"' > 02-z-backend/own/a.h && "
                "echo '#include \"timeouts.h\"' > 04-z-timeouts/a.h && "
                "echo '#include \"list.h\"' > shared.h",
                NULL) == 0);
    change("exercises/02-z-backend/backend_poll.c", "#include",
           "#include \"own/a.h\"\n#include");
    change("exercises/04-z-timeouts/timeouts.c", "#include",
           "#include \"a.h\"\n#include");
    CHECK(LEARN("export", folder) == 0 && said("chapter 10"));
    CHECK(said("backend_poll.c and timeouts.c"));
    CHECK(file_has("my loop/timeouts.c", "Mine"));
    CHECK(file_has("my loop/backend_default.c", "#define LOOPBOOK_PORTABLE"));
    CHECK(file_has("my loop/README.md", "- `timeouts.c`: A step (04-z-"));
    CHECK(file_has("my loop/README.md", "- `shared.h`") &&
          !file_has("my loop/README.md", "heap.c"));
    CHECK(file_has("my loop/timeouts.c", "\"2-a.h\""));
    CHECK(SHELL("! command -v make || make -n -C \"$1\" run", folder) == 0);
    CHECK(
        SHELL("cd \"$1\" && cc *.c -pthread -lm && echo $(./a.out --simulate)",
              folder) == 0);
    CHECK(strcmp(printed.bytes, "9 5 8 1 4 7 3 6 2\n") == 0);
    save("my loop/timeouts.c", "kept");
    CHECK(LEARN("export", folder) == 1 && said("already exists"));
    CHECK(file_has("my loop/timeouts.c", "kept"));
    free(folder);
}

int main(int argc, char **argv)
{
    fixture_open_empty();
    add_exercise("01-1-dinner-order", "01-1-dinner-order");
    write_the_step();
    if (argc > 1 && strcmp(argv[1], "--mutate") == 0) {
        finds_what_the_checker_misses();
    } else {
        comes_first_unless_skipped();
        runs_the_chapters_program_on_the_learners_file();
        needs_a_right_answer_to_pass();
        exports_the_stage_that_is_most_the_learners();
    }
    fixture_close();
    return 0;
}
