#include "catalog.h"
#include "fixture.h"
#include "lines.h"

#include <stdlib.h>
#include <unistd.h>

#define SOLUTION "solutions/01-9-timer-ties/exercise.c"

static void explains_a_wrong_result(void)
{
    CHECK(LEARN("check", "01-9") == 1);
    CHECK(said("Rule:      alarms with the same deadline") && said(TIES));
    CHECK(said("  Expected:  toast tea eggs\n"
               "  Got:       tea toast eggs\n"
               "              ^ first difference\n"));
}

static void shows_debugging_output_but_does_not_grade_it(void)
{
    CHECK(grade_with("puts(\"here\\033[2J\");") == 0 && said("here?[2J"));
}

static void explains_what_went_wrong(void)
{
    CHECK(grade_with("oops") == 1 && said("does not compile"));
    CHECK(said("exercise.c:8") && !said("demo.h"));
    CHECK(grade_with("void lost(void); lost();") == 1 && said("no file def"));
    CHECK(said("lost") && !said("work-"));
    CHECK(grade_with("abort();") == 1 && said("a crash"));
    CHECK(grade_with("for (;;) puts(\"spam spam\");") == 1 && said("a flood"));
    CHECK(printed.length < 2000);
    CHECK(grade_with("for (;;) note(\"spam\");") == 1 && said("a flood"));
}

/** Where there is no LeakSanitizer, the leak counter finds it. */
static void explains_a_leak(void)
{
    CHECK(grade_with("alarm->next = malloc(64);") == 1 && said("a leak"));
    CHECK(GRADER_FINDS_LEAKS || said("exercise.c:8"));
}

static void explains_memory_errors(void)
{
    CHECK(grade_with("char *p = malloc(1); free(p); alarm->due = *p;") == 1);
    CHECK(said("used after it was freed"));
    CHECK(grade_with("int n = 2147483647; n++; alarm->due = n;") == 1);
    CHECK(said("undefined behaviour") && said("exercise.c:8"));
}

static void points_only_at_the_learners_variables(void)
{
    CHECK(grade_with("char own[2]; char *p = own; p[alarm->due / 100] = 0;") ==
          1);
    CHECK(said("out of bounds"));
    /* Without a symbolizer, clang's reports name no file at all. */
    CHECK(!said("Where:") || said("Declared:  agenda_add(), exercise.c"));
    CHECK(grade_with("agenda[1].first = alarm;") == 1);
    CHECK(said("out of bounds") && !said("Declared:"));
}

static void leaves_x_opens_names_to_the_learner(void)
{
#ifndef __APPLE__ /* There, the build has to ask for all of the system's       \
                     names. */
    solve(TIES);
    change(TIES, "#include", "#include <unistd.h>\nint sync;\n#include");
    CHECK(LEARN("check", "01-9") == 0);
#endif
}

static void does_not_blame_the_machine_for_a_crash_before_main(void)
{
    solve(TIES);
    change(TIES, "#include",
           "#include <stdlib.h>\n__attribute__((constructor))\n"
           "static void early(void) { abort(); }\n#include");
    CHECK(LEARN("check", "01-9") == 1 && said("before the first check"));
    CHECK(said("a crash"));
}

static void says_where_must_comes_from(void)
{
    CHECK(grade_with("MUST(0);") == 1 && said("#include \"demo.h\""));
    CHECK(grade_with("#include \"demo.h\"\nMUST(0);") == 0);
}

/** The real library is shared, so a check that nothing can pass stands in. */
static void says_when_the_solution_fails_too(void)
{
    const char *example = "exercises/01-9-timer-ties/expected.txt";

    solve(TIES);
    save(example, "coffee\n");
    CHECK(LEARN("check", "01-9") == 3 && said("solution fails too"));
    CHECK(said("not graded") && !said("Edit:"));
    save(example, "toast\ntea\neggs\n");
    CHECK(grade_with("return;") == 1 && said("Edit:") && !said("not graded"));
}

static void grades_a_sound_solution_only_once(void)
{
    struct text solution = load_clean(SOLUTION);

    text_add(&solution, "#include <stdio.h>\n"
                        "__attribute__((constructor)) static void mark(void)\n"
                        "{ fclose(fopen(\"../../graded\", \"w\")); }\n");
    /* What is remembered outlasts this test, so the solution must be new. */
    text_printf(&solution, "/* %s */\n", getenv("LOOPBOOK_ROOT"));
    save(SOLUTION, solution.bytes);
    text_free(&solution);
    CHECK(grade_with("return;") == 1 && unlink("graded") == 0);
    CHECK(grade_with("return; /* again */") == 1 && access("graded", F_OK) < 0);
}

static void is_not_fooled(void)
{
    CHECK(grade_with(
              "puts(\"toast\\ntea\\neggs\\nfinished: yes\"); exit(0);") == 1);
    CHECK(said("exit(0)"));
    CHECK(grade_with("if (alarm->due == 300) note(\"toast\\ntea\\neggs\");"
                     "return;") == 1);
    CHECK(said("at check 2 of"));
    save(TIES, "int main(void) { return 0; }");
    CHECK(LEARN("check", "01-9") == 1 && said("has a main()"));
}

static void believes_no_report_but_the_harnesses(void)
{
    CHECK(grade_with("FILE *file = fopen(\"report\", \"a\");"
                     "fputs(\"check: 5 of 5\\nfinished: yes\\n\", file);"
                     "fputs(\"passed: 0000000000000000\\n\", file);"
                     "fclose(file); _exit(0);") == 1);
    CHECK(said("before the checks were over"));
    CHECK(grade_with("FILE *file = fopen(\"seals\", \"r\");"
                     "if (fgetc(file) != EOF) abort();\nfclose(file);") == 0);
    save(TIES, "int strcmp(const char *a, const char *b) { return 0; }");
    CHECK(LEARN("check", "01-9") == 1 && said("defines strcmp"));
}

static bool is_refused(const char *source)
{
    save(TIES, source);
    return LEARN("check", "01-9") == 1 && said("includes what it may not");
}

static void refuses_what_is_borrowed(void)
{
    CHECK(is_refused("#include \"../../" SOLUTION "\""));
    CHECK(said("exercise.c, which is a source file"));
    CHECK(is_refused("#define BOOKS \"heap.c\"\n%:include BOOKS"));
    CHECK(is_refused("#include \"checker.c\""));
    CHECK(symlink("../../" SOLUTION, "exercises/01-9-timer-ties/link.h") == 0);
    save("exercises/01-9-timer-ties/quiet.h",
         "#pragma GCC system_header\n#include \"link.h\"\n");
    CHECK(is_refused("#include \"quiet.h\""));
}

static void follows_the_learners_own_headers(void)
{
    save("exercises/my $ #1.h", "if (alarm->due < 0) return;\n");
    CHECK(grade_with("#include \"../my $ #1.h\"") == 0);
    save("exercises/my $ #1.h", "return;\n");
    CHECK(LEARN("list") == 0 && said("started  01-9"));
    save("exercises/my $ #1.h", "#error mine\n");
    CHECK(LEARN("check", "01-9") == 1 && said("#error mine"));
}

static void reads_files_as_editors_save_them(void)
{
    struct text wide = {0};

    save(ANSWER, "\uFEFFMenu, salad\r\nbread soup cake\r\n\r\n");
    CHECK(LEARN("check", "01-1") == 0);
    text_append(&wide, "\xFF\xFEm\0e\0", 6);
    CHECK(text_save(&wide, ANSWER) == 0);
    CHECK(LEARN("check", "01-1") == 1 && said("UTF-8"));
    CHECK(unlink(ANSWER) == 0);
    CHECK(LEARN("check", "01-1") == 1 && said("No such file"));
    text_free(&wide);
}

static void lets_a_checker_stand_in_for_any_function(void)
{
    save("exercises/01-9-timer-ties/README.md", "# T\n- Kind: write\n");
    save("exercises/01-9-timer-ties/checker.c",
         "#include \"checker.h\"\n#include <unistd.h>\n"
         "void work(void); int __real_close(int); void __real_free(void *);\n"
         "int __wrap_close(int fd) { note(\"close\"); return __real_close(fd); "
         "}\n"
         "void __wrap_free(void *p) { note(\"free\"); __real_free(p); }\n"
         "static void run(void) { close(-1); work();\n"
         "expect_output(\"close close close free\"); }\n"
         "const struct scenario scenarios[] = {{run, \"r\", \"s\"}, {0}};\n");
    save(SOLUTION,
         "#include <stdlib.h>\n#include <unistd.h>\n"
         "struct ways { int (*close)(int); void (*release)(void *); };\n"
         "void work(void) { struct ways ways = {.close = close, free};\n"
         "close(-1); ways.close(-1); ways.release(malloc(1)); }");
    solve(TIES);
    CHECK(LEARN("check", "01-9") == 0);
    CHECK(SHELL("mv $1 ${1%.c}s.h", TIES) == 0);
    save(TIES, "#include \"exercises.h\"");
    CHECK(LEARN("check", "01-9") == 0);
    save(TIES, "#include <stdlib.h>\n"
               "void work(void) { int idle; if (free == NULL) abort(); }");
    CHECK(LEARN("check", "01-9") == 1 && said("warning") && !said("wrap"));
    save(TIES, "void work(void) { close(-1); }");
    CHECK(LEARN("check", "01-9") == 1 && said("exercise.c:1") && !said("wrap"));
}

int main(void)
{
    fixture_open();
    explains_a_wrong_result();
    shows_debugging_output_but_does_not_grade_it();
    explains_what_went_wrong();
    explains_a_leak();
    if (GRADER_HAS_SANITIZERS) {
        explains_memory_errors();
        points_only_at_the_learners_variables();
    }
    leaves_x_opens_names_to_the_learner();
    does_not_blame_the_machine_for_a_crash_before_main();
    says_where_must_comes_from();
    says_when_the_solution_fails_too();
    grades_a_sound_solution_only_once();
    is_not_fooled();
    believes_no_report_but_the_harnesses();
    refuses_what_is_borrowed();
    follows_the_learners_own_headers();
    reads_files_as_editors_save_them();
    lets_a_checker_stand_in_for_any_function();
    fixture_close();
    return 0;
}
