/* Runs the real presets on the real list of tests, but from the throwaway
 * project, so that the learner's own files are never read. */
#include "fixture.h"

#include <stdlib.h>
#include <sys/stat.h>

#define CTEST(...)                                                             \
    run((const char *[]){"sh", "-c", in_project, "sh", CTEST_PROGRAM,          \
                         __VA_ARGS__, NULL})

static const char in_project[] = "cd \"$LOOPBOOK_ROOT\" && exec \"$@\"";

static void borrow_the_presets(void)
{
    struct text presets = {0};

    CHECK(text_load(&presets, PROJECT_FOLDER "/CMakePresets.json") == 0);
    save("CMakePresets.json", presets.bytes);
    text_free(&presets);
    CHECK(mkdir("build", 0777) == 0);
    save("build/CTestTestfile.cmake",
         "subdirs([[" BUILD_FOLDER "/tools/learn]])\n");
}

static void keeps_grading_apart_from_the_projects_tests(void)
{
    CHECK(CTEST("--preset", "grade", "-N") == 0);
    CHECK(said(": 01-1-dinner-order\n") && said(": 06-2-run-until\n"));
    CHECK(!said(": exercises/") && !said(": learn/"));
    CHECK(CTEST("--preset", "test", "-N") == 0);
    CHECK(said(": exercises/01-1") && !said(": 01-1"));
}

static void fails_until_the_exercise_is_solved(void)
{
    CHECK(CTEST("--preset", "grade", "-R", "01-2") != 0);
    CHECK(said("FAIL 01-2") && said("Rule:"));
    CHECK(said("Again:     ctest --preset grade -R 01-2"));
    solve(TIES);
    CHECK(CTEST("--preset", "grade", "-R", "01-2") == 0 && said("out of 1\n"));
    CHECK(CTEST("--preset", "grade", "-R", "no-such-exercise") != 0);
}

int main(void)
{
    fixture_open();
    unsetenv("LOOPBOOK_GRADE");
    borrow_the_presets();
    keeps_grading_apart_from_the_projects_tests();
    fails_until_the_exercise_is_solved();
    fixture_close();
    return 0;
}
