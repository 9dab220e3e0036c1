#include "child.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CHECK(condition) check((condition), #condition, __LINE__)

static struct child child;
static volatile sig_atomic_t interrupted;

static void check(bool holds, const char *what, int line)
{
    if (!holds) {
        fprintf(stderr, "line %d: failed: %s\n", line, what);
        exit(1);
    }
}

static void run_shell(const char *script, struct child_options options)
{
    child_free(&child);
    CHECK(child_run(&child, (const char *[]){"sh", "-c", script, NULL},
                    options) == 0);
}

static void collects_both_streams_and_the_code(void)
{
    run_shell("echo a; echo b >&2; exit 3", (struct child_options){0});
    CHECK(child.end == CHILD_EXITED && child.code == 3);
    CHECK(strcmp(text_string(&child.output), "a\n") == 0);
    CHECK(strcmp(text_string(&child.errors), "b\n") == 0);
}

static void applies_the_options(void)
{
    run_shell(
        "pwd; echo $A >&2",
        (struct child_options){.directory = "/",
                               .environment = (const char *[]){"A", "b", NULL},
                               .merge_errors = true});
    CHECK(child_succeeded(&child));
    CHECK(strcmp(text_string(&child.output), "/\nb\n") == 0);
}

static void enforces_the_limits(void)
{
    run_shell("exec >&- 2>&-; sleep 60",
              (struct child_options){.timeout_ms = 20});
    CHECK(child.end == CHILD_TIMED_OUT);
    run_shell("yes", (struct child_options){.output_limit = 1000});
    CHECK(child.end == CHILD_FLOODED);
}

/** The pipe hangs up only when the last process that inherited it has gone. */
static void leaves_no_grandchild(void)
{
    int ends[2];

    CHECK(pipe(ends) == 0);
    run_shell("sleep 60 &", (struct child_options){0});
    close(ends[1]);
    CHECK(poll(&(struct pollfd){.fd = ends[0]}, 1, 10000) == 1);
    close(ends[0]);
}

static void note_interrupt(int number)
{
    interrupted = number;
}

static void passes_on_an_interrupt(void)
{
    signal(SIGINT, note_interrupt);
    run_shell("kill -INT $PPID; sleep 60", (struct child_options){0});
    CHECK(child.end == CHILD_SIGNALLED && interrupted == SIGINT);
}

static void reports_a_missing_program(void)
{
    child_free(&child);
    CHECK(child_run(&child, (const char *[]){"./no-such-program", NULL},
                    (struct child_options){0}) == -ENOENT);
    CHECK(!child_succeeded(&child));
}

int main(void)
{
    collects_both_streams_and_the_code();
    applies_the_options();
    enforces_the_limits();
    leaves_no_grandchild();
    passes_on_an_interrupt();
    reports_a_missing_program();
    return 0;
}
