#include "check.h"
#include "trace.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/** Prints "hello" with stdout on a pipe, and checks what has come through. */
static void check_printed(struct options options, const char *expected)
{
    char got[256] = "";
    struct core core;
    int usual = dup(STDOUT_FILENO);
    int ends[2];

    CHECK(fflush(stdout) == 0 && pipe(ends) == 0);
    CHECK(fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0);
    CHECK(dup2(ends[1], STDOUT_FILENO) >= 0);
    core_init(&core, NULL, options);
    CHECK_EQUAL(print_line(&core, "hello"), 0);

    ssize_t length = read(ends[0], got, sizeof got - 1);

    CHECK(dup2(usual, STDOUT_FILENO) >= 0);
    CHECK(close(usual) == 0 && close(ends[0]) == 0 && close(ends[1]) == 0);
    CHECK(expected != NULL ? strstr(got, expected) != NULL : length < 0);
}

static void a_line_reaches_a_pipe_at_once(void)
{
    struct trace_printer printer = {0};

    check_printed((struct options){0}, "hello\n");
    check_printed((struct options){.tracer = printing_tracer(&printer)},
                  "> hello\n");
}

static void a_tracer_takes_the_output_or_shares_it(void)
{
    struct options options = simulated();
    struct tracer listener = options.tracer;

    check_printed(options, NULL);
    CHECK_OUTPUT("hello");
    options.tracer = tracer_with_output(&listener);
    check_printed(options, "hello\n");
    CHECK_OUTPUT("hello");
}

static void a_reader_that_has_gone_is_an_error_and_not_a_signal(void)
{
    struct tracer listener = simulated().tracer;
    struct core plain, traced;
    int usual = dup(STDOUT_FILENO);
    int ends[2];

    signal(SIGPIPE, SIG_DFL);
    core_init(&plain, NULL, (struct options){0});
    core_init(&traced, NULL,
              (struct options){.tracer = tracer_with_output(&listener)});
    CHECK(fflush(stdout) == 0 && pipe(ends) == 0);
    CHECK(dup2(ends[1], STDOUT_FILENO) >= 0);
    CHECK(close(ends[0]) == 0 && close(ends[1]) == 0);
    CHECK_EQUAL(print_line(&plain, "lost"), -EPIPE);
    CHECK_EQUAL(print_line(&traced, "heard"), 0);
    CHECK(dup2(usual, STDOUT_FILENO) >= 0 && close(usual) == 0);
    CHECK_OUTPUT("heard");
}

CASES(CASE(a_reader_that_has_gone_is_an_error_and_not_a_signal),
      CASE(a_line_reaches_a_pipe_at_once),
      CASE(a_tracer_takes_the_output_or_shares_it));
