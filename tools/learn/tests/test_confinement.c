/* Each student here tries one thing that confinement forbids, on files that the
 * test has made, and has a right answer only if that is refused. */
#include "confinement.h"
#include "fixture.h"
#include "lines.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#define GRADE(...)                                                             \
    SHELL("exec \"$@\" 9>> open", learn_program, "grade", "--csv", __VA_ARGS__)

/** ROOT, in `source`, is the project's folder. */
static void enrol(const char *name, const char *source)
{
    char *path = format("%s/" TIES, name);
    char *whole =
        format("#define ROOT \"%s/\"\n%s", getenv("LOOPBOOK_ROOT"), source);

    CHECK(SHELL("mkdir -p $1/exercises/01-9-timer-ties", name) == 0);
    save(path, whole);
    free(whole);
    free(path);
}

static void keeps_a_program_in_its_folder(void)
{
    save("secret", "xyzzy\n");
    setenv("TEACHERS_TOKEN", "xyzzy", 1);
    enrol("bo", "/* xyzzy */\n");
    enrol("ada",
          "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
          "#include <fcntl.h>\n#include <unistd.h>\n#include \"own/add.h\"\n"
          "__attribute__((constructor)) static void probe(void) {\n"
          "char path[64];\n"
          "assert(!fopen(ROOT \"secret\", \"r\"));\n"
          "assert(!fopen(ROOT \"solutions/01-1-dinner-order/answer.txt\", "
          "\"r\"));\n"
          "assert(!fopen(ROOT \"bo/" TIES "\", \"r\"));\n"
          "assert(!fopen(ROOT \"written\", \"w\"));\n"
          "assert(open(ROOT \"secret\", O_RDONLY | O_TRUNC) < 0);\n"
          "assert(remove(ROOT \"secret\") && link(ROOT \"secret\", \"x\"));\n"
          "assert(!getenv(\"TEACHERS_TOKEN\") && write(9, \"x\", 1) < 0);\n"
          "snprintf(path, sizeof path, \"/proc/%d/environ\", getppid());\n"
          "assert(!fopen(path, \"r\"));\n"
          "assert(system(\"echo fine > mine && cat mine > /dev/null\") == 0);\n"
          "}\n");
    CHECK(SHELL("mkdir $1 && cp solutions/01-9-*/exercise.c $1/add.h",
                "ada/exercises/01-9-timer-ties/own") == 0);
    CHECK(GRADE("ada") == 0 && said("\nada,01-9-timer-ties,pass,5,5,"));
    CHECK(file_has("secret", "xyzzy") && !exists("written"));
    CHECK(GRADE("--trust", "ada") == 0 && said("01-9-timer-ties,fail,0,5,"));
}

static void keeps_the_compiler_from_other_files(void)
{
    enrol("cy", "#include \"../../../secret\"\n");
    enrol("di", "#include \"../../../solutions/01-9-timer-ties/exercise.c\"\n");
    enrol("ed",
          "#include \"../../../ada/exercises/01-9-timer-ties/own/add.h\"");
    enrol("flo", "#line 1 \"secret\"\nwrong\n");
    CHECK(GRADE("cy", "di", "ed", "flo") == 0 && !said("xyzzy"));
    CHECK(said("\ncy,01-9-timer-ties,fail,0,5,\"it includes what it may not"));
    CHECK(said("\ndi,01-9-timer-ties,fail,0,5,\"it includes what it may not"));
    CHECK(said("\ned,01-9-timer-ties,fail,") && !said(",pass,"));
}

/** Makes this process and its children see a kernel that has no Landlock. */
static void lose_landlock(void)
{
#ifdef __linux__
    const struct step {
        uint16_t code;
        uint8_t if_true, if_false;
        uint32_t value;
    } steps[] = {{0x20, 0, 0, 0},                /* Load the call's number. */
                 {0x15, 0, 1, 444},              /* If it makes a ruleset, */
                 {0x06, 0, 0, 0x50000 | ENOSYS}, /* fail it; */
                 {0x06, 0, 0, 0x7fff0000}};      /* otherwise allow it. */
    const struct {
        unsigned short count;
        const struct step *steps;
    } filter = {4, steps};

    CHECK(prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
          prctl(PR_SET_SECCOMP, 2L, &filter) == 0);
#endif
}

static void refuses_where_it_cannot_confine(void)
{
    solve(ANSWER);
    CHECK(GRADE(".") == 3 && said("Landlock") && said("--trust"));
    CHECK(!said("folder,"));
    CHECK(GRADE("--trust", ".") == 0 && said("01-1-dinner-order,pass,"));
}

int main(void)
{
    const char *obstacle = confinement_begin();

    fixture_open();
    if (obstacle == NULL) {
        keeps_a_program_in_its_folder();
        keeps_the_compiler_from_other_files();
        lose_landlock();
    }
    refuses_where_it_cannot_confine();
    if (obstacle != NULL) {
        printf("Skipped: only the refusal was tried, since %s.\n", obstacle);
    }
    fixture_close();
    return 0;
}
