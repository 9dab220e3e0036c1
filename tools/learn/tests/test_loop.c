/* The steps y and z pass whatever compiles, as if their checkers had holes. */
#include "fixture.h"
#include "lines.h"

#include <stdlib.h>
#include <string.h>

#define HEAP "exercises/01-z-heap/heap.c"
#define BACKEND "exercises/02-z-backend/backend_poll.c"
#define DRAIN "exercises/05-z-drain/drain.c"
#define MICROTASKS "exercises/05-y-queue/microtasks.c"
#define IMMEDIATES "exercises/04-c-immediates/immediates.c"
#define WITNESS "exercises/05-z-drain/witnesses/1-then"

static int node(const char *source)
{
    char *path = format("%s/a puzzle.js", getenv("LOOPBOOK_ROOT"));

    save(path, source);
    int code = LEARN("node", path);

    free(path);
    return code;
}

/** Makes the drain right again, and then puts `statements` in it. */
static void drain_with(const char *statements)
{
    char *body = format("{\n%s\n", statements);

    CHECK(LEARN("reset", "--yes", "05-z") == 0);
    change(DRAIN, "/* Yours. */", "#include <stdlib.h>\n#include <unistd.h>");
    change(DRAIN, "{\n", body);
    free(body);
}

static const char puzzle[] = "Promise.resolve().then(() => console.log('b'));"
                             "console.log('a'); process.exitCode = 7;";

static void says_whose_loop_it_is(void)
{
    CHECK(node(puzzle) == 7 && said("a\nb\n") && said("the book's loop"));
    CHECK(LEARN("loop") == 0 && said("0 of the 3 pieces are yours"));
    change(HEAP, "Yours", "Mine");
    drain_with("oops");
    CHECK(node(puzzle) == 7 && said("the book's drain.c is used"));
    drain_with("");
    CHECK(node(puzzle) == 7 && strcmp(printed.bytes, "a\nb\n") == 0);
    CHECK(LEARN("loop") == 0 && said("2 of the 3 pieces are yours"));
    CHECK(said("from chapter 5 on") && !said("agree"));
}

static void names_the_piece_that_disagrees(void)
{
    drain_with("return ticks_run(ticks);");
    CHECK(node(puzzle) == 7 && strcmp(printed.bytes, "a\n") == 0);
    CHECK(LEARN("loop") == 1 && said("smallest puzzle that disagrees"));
    CHECK(said("first difference") && said("Suspect:   " DRAIN "."));
}

static void names_two_that_go_wrong_only_together(void)
{
    drain_with("if (getenv(\"TOGETHER\")) return ticks_run(ticks);");
    change(HEAP, "/* Mine. */",
           "#include <stdlib.h>\n__attribute__((constructor))\n"
           "static void mark(void) { setenv(\"TOGETHER\", \"1\", 1); }");
    CHECK(LEARN("loop") == 1 && said(DRAIN ", together") && said(HEAP));
    CHECK(LEARN("reset", "--yes", "01-z") == 0);
}

static void survives_a_crash_and_a_hang(void)
{
    drain_with("abort();");
    CHECK(node(puzzle) == 1 && said("broke down") && said("a crash"));
    CHECK(LEARN("loop") == 1 && said("a crash") && said("Suspect:   " DRAIN));
    drain_with("pause();");
    CHECK(LEARN("loop") == 1 && said("a hang") && said("Suspect:   " DRAIN));
}

static void waits_with_the_learners_backend(void)
{
    CHECK(LEARN("reset", "--yes", "05-z") == 0);
    change(BACKEND, "/* Yours. */",
           "#include <poll.h>\n#include <stdio.h>\n"
           "#define poll(...) (puts(\"my poll\"), poll(__VA_ARGS__))");
    CHECK(LEARN("check", "02-z") == 0 && said("my poll"));
}

static void loses_a_witness_that_the_checks_miss(void)
{
    CHECK(SHELL("mkdir \"$(dirname \"$1\")\"", WITNESS) == 0);
    save(WITNESS ".js",
         "// Rule: it runs.\nqueueMicrotask(() => console.log('a'))");
    save(WITNESS ".orders", "a\n");
    drain_with("return ticks_run(ticks);");
    CHECK(LEARN("check", "05-z") == 0 && said("The checks missed that"));
    CHECK(LEARN("loop") == 1 && said("Score: 0 of 1\n"));
    drain_with("puts(\"debugging\");");
    change(DRAIN, "<unistd.h>", "<stdio.h>");
    CHECK(LEARN("check", "05-z") == 0 && said("Won:       1 more"));
    CHECK(LEARN("reset", "--yes", "05-z") == 0);
}

/** Runs two immediates on the book's file, with `statements` after each. */
static int immediates_with(const char *statements, const char *flag)
{
    static const char run_one[] =
        "scope_call(immediates->scope, QUEUE_IMMEDIATES, task);";
    char *path = format("%s/two.js", getenv("LOOPBOOK_ROOT"));
    char *call = format("%s\n%s", run_one, statements);

    CHECK(SHELL("cp \"$1\"/chapters/04-*/immediates.c " IMMEDIATES,
                PROJECT_FOLDER) == 0);
    change(IMMEDIATES, run_one, call);
    save(path,
         "setImmediate(console.log, 'a'); setImmediate(console.log, 'b')");
    int code = LEARN("node", "--with", "04-c", path, flag);

    free(call);
    free(path);
    return code;
}

static void runs_a_file_that_fails(void)
{
    add_exercise("04-c-immediates", "04-c-immediates");
    CHECK(immediates_with("if (++i < waiting) take_oldest(immediates);",
                          NULL) == 0);
    CHECK(said("a\n") && !said("b\n") && !said("04-c-immediates has not"));
    CHECK(node(puzzle) == 7 && said("the book's immediates.c is used"));
    CHECK(immediates_with("__builtin_trap();", "--trace") == 1);
    CHECK(said("run setImmediate from line 1") && said("> a\n") &&
          said("a crash"));
    CHECK(LEARN("check", "04-c") == 1 && said("Your loop: ") &&
          said("a crash") && !said("Run as:"));
    CHECK(LEARN("node", "--with", "01-1", "x.js") == 2);
    CHECK(LEARN("node", "x.js", "--with") == 2 && said("one build step"));
}

static void a_hang_or_an_empty_file_wins_nothing(void)
{
    CHECK(immediates_with("", NULL) == 0);
    change(IMMEDIATES, "size_t waiting =", "for (;;) {}\nsize_t waiting =");
    CHECK(LEARN("check", "04-c") == 1 && said("a hang: it kept running"));
    CHECK(LEARN("loop") == 0 && said("Score: 0 of "));
    save(IMMEDIATES, "typedef int nothing;");
    CHECK(LEARN("loop") == 0 && said("Score: 0 of "));
    CHECK(LEARN("node", "--with", "04-c", "x.js") == 1 && said("must define"));
}

static void serves_on_the_learners_loop(void)
{
    add_exercise("14-5-a-file-server", "14-5-a-file-server");
    solve("exercises/14-5-a-file-server/exercise.c");
    drain_with("if (getenv(\"SERVING\")) _exit(42);");
    CHECK(SHELL("SERVING=1 \"$1\" serve 14-5", learn_program) == 42);
    CHECK(said("http://127.0.0.1:"));
    CHECK(LEARN("serve", "04-c") == 2 && said("that is a server"));
}

static void needs_no_trace_from_a_queue(void)
{
    add_step("05-y-queue", "microtasks.c");
    change(MICROTASKS, "trace_task(", "if (0) trace_task(");
    CHECK(node("Promise.resolve().then(async () => 'b').then(console.log)") ==
          0);
    CHECK(said("b\n") && !said("the book's microtasks.c"));
}

int main(void)
{
    fixture_open_empty();
    add_step("01-z-heap", "heap.c");
    add_step("02-z-backend", "backend_poll.c");
    add_step("05-z-drain", "drain.c");
    says_whose_loop_it_is();
    names_the_piece_that_disagrees();
    names_two_that_go_wrong_only_together();
    survives_a_crash_and_a_hang();
    loses_a_witness_that_the_checks_miss();
    runs_a_file_that_fails();
    a_hang_or_an_empty_file_wins_nothing();
    serves_on_the_learners_loop();
    waits_with_the_learners_backend();
    needs_no_trace_from_a_queue();
    fixture_close();
    return 0;
}
