#include "diagnosis.h"
#include "fixture.h"
#include "lines.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/** Runs `body` as a timer's callback, and then `check` in the checker. */
static int grade_callback(const char *context, const char *body,
                          const char *check)
{
    char *checker = format(
        "#include \"checker.h\"\n#include \"loop.h\"\n#include <errno.h>\n"
        "#include <stdlib.h>\n"
        "void ring(struct loop *, struct timer *);\n"
        "static void run(void) { struct loop l; char small = 0;\n"
        "struct { long a[8], far; } right = {0};\n"
        "struct timer t = {.callback = ring, .context = %s};\n"
        "loop_init(&l, simulated()); timer_start(&l.timers, &t, 1);\n"
        "loop_run(&l); loop_destroy(&l); (void)small; (void)right; %s }\n"
        "const struct scenario scenarios[] = {{run, \"r\", \"s\"}, {0}};\n",
        context, check);
    char *source =
        format("#include \"loop.h\"\n#include <stdlib.h>\n"
               "struct thing { char near, far; struct list *list; };\n"
               "void ring(struct loop *loop, struct timer *timer) {\n"
               "    struct thing *thing = timer->context;\n"
               "    %s\n}\n",
               body);

    save("exercises/01-9-probe/checker.c", checker);
    save("exercises/01-9-probe/exercise.c", source);
    free(checker);
    free(source);
    return LEARN("check", "01-9");
}

static void names_error_numbers(void)
{
    CHECK(grade_callback("0", "", "OK(-EEXIST);") == 1 && said("-EEXIST"));
    CHECK(grade_callback("0", "", "expect_number(\"x\", -EINVAL, -ENOMEM);") ==
          1);
    CHECK(said("-EINVAL") && said("-ENOMEM"));
    CHECK(grade_callback("0", "", "expect_number(\"timeout\", -5, -1);") == 1);
    CHECK(said("timeout: -5\n") && said("timeout: -1\n"));
}

static void says_when_poll_slept(void)
{
    CHECK(grade_callback("0", "loop->core.alive++;", "") == 1);
    CHECK(said("poll slept with no timeout and no descriptor"));
}

static void points_at_a_wrong_context(void)
{
    CHECK(grade_callback("&right", "thing->far = 1;", "") == 0);
    CHECK(grade_callback("&small", "thing->far = 1;", "") == 1);
    CHECK(said("Your line: thing->far = 1;") && said("came from a context"));
    CHECK(!said("array"));
    CHECK(grade_callback("0", "thing->far = 1;", "") == 1);
    CHECK(said("came from a context"));
}

static void finds_the_learners_line_and_blames_no_sound_context(void)
{
    CHECK(grade_callback("&right", "list_init(thing->list);", "") == 1);
    CHECK(said("list_init(), list.h:") && said("exercise.c:6 (yours)") &&
          said("(the book's)"));
    CHECK(said("Your line: list_init(") && !said("came from a context"));
    CHECK(grade_callback("&right", "thing->list->head.next = 0;", "") == 1);
    CHECK(said("Your line:") && !said("came from a context"));
}

static void explains_arithmetic_on_null(void)
{
    CHECK(grade_callback(
              "&right",
              "CONTAINER_OF(thing->list, struct hook, link)->context = 0;",
              "") == 1);
    CHECK(said("arithmetic on NULL") && said("Your line: CONTAINER_OF("));
}

static void says_when_memory_was_never_set(void)
{
    CHECK(grade_callback("0",
                         "bool *b = malloc(9000); loop->core.turn = b[8999];",
                         "") == 1);
    CHECK(said("read before it was set") && !said("190"));
    CHECK(grade_callback("0", "void (**f)(void) = malloc(8); (*f)();", "") ==
          1);
    CHECK(said("read before it was set") && said("never filled"));
    CHECK(!said("Your line"));
}

static void recognises_a_number_that_was_never_set(void)
{
    CHECK(grade_callback("0", "",
                         "int *n = realloc(calloc(1, 4), 8);"
                         "expect_number(\"n\", n[1], 1);") == 1);
    CHECK(said("read before it was set"));
}

static void gives_the_size_of_a_block_that_was_too_small(void)
{
    CHECK(grade_callback("0", "thing = malloc(sizeof thing); thing->list = 0;",
                         "") == 1);
    CHECK(said(sizeof(void *) == 8 ? "only 8 bytes" : "only 4 bytes"));
    CHECK(said("Allocated: ring(), exercise.c:6 (yours)") && said("sizeof *p"));
}

static void reads_frames_that_have_no_folder(void)
{
    struct child child = {.code = 1};
    struct verdict verdict = {0};

    strings_add(&verdict.own_files, "exercises/01-a-heap/heap.c");
    text_add(&child.errors,
             "==1==ERROR: AddressSanitizer: heap-use-after-free\n"
             "    #0 0x1 in wrap_free+0x9 (libasan.dylib:arm64+0x4)\n"
             "    #1 0x2 in heap_insert heap.c:2\n"
             "    #2 0x3 in timer_start timers.c:40\n"
             "    #3 0x4 in main harness.c:300\n");
    diagnose(&verdict, &child, "");
    diagnose_source(&verdict, &child, "one;\ntwo;\n");
    CHECK(strstr(verdict.words.bytes,
                 "\nheap_insert(), heap.c:2 (yours)\n"
                 "timer_start(), timers.c:40 (the book's)\n"
                 "two;\n") != NULL);
    verdict_free(&verdict);
    child_free(&child);
}

static void says_when_no_frame_is_the_learners(void)
{
    CHECK(grade_callback("0", "free(loop->timers.heap.entries);", "") == 1);
    CHECK(said("(yours)") && !said("none of these lines"));
    CHECK(grade_callback("0", "loop->timers.heap.entries++;", "") == 1);
    CHECK(said("(the book's)") && said("none of these lines is yours"));
}

int main(void)
{
    fixture_open_empty();
    add_exercise("01-2-timer-ties", "01-9-probe");
    /* No solution could pass these checks, which would count as our fault. */
    CHECK(unlink("solutions/01-9-probe/exercise.c") == 0);
    names_error_numbers();
    says_when_poll_slept();
    reads_frames_that_have_no_folder();
    says_when_no_frame_is_the_learners();
    recognises_a_number_that_was_never_set();
    if (GRADER_HAS_SANITIZERS) {
        points_at_a_wrong_context();
        finds_the_learners_line_and_blames_no_sound_context();
        explains_arithmetic_on_null();
        says_when_memory_was_never_set();
        gives_the_size_of_a_block_that_was_too_small();
    }
    fixture_close();
    return 0;
}
