/* Runs a checker's scenarios, and reports to the grader in a file of its own,
 * so that nothing the learner prints can pass for a verdict. */
#include "checker.h"
#include "time_limits.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_OUTPUT = 16384,
    MOST_TURNS = 20000
};

struct observed observed;

static FILE *report;
static const char *example;
static char output[MOST_OUTPUT];
static size_t output_length;
static uint64_t random_state;

/** Flushed at once, because the next thing to happen may be a crash. */
static void tell(const char *key, const char *value)
{
    fprintf(report, "%s: ", key);
    for (; *value != '\0'; value++) {
        fputc(*value == '\n' ? ' ' : *value, report);
    }
    fputc('\n', report);
    fflush(report);
}

/** Skips the leak check: a scenario cut short has freed nothing. */
static _Noreturn void give_up(const char *key, const char *value)
{
    tell(key, value);
    _Exit(1);
}

void fail(const char *expected, const char *got)
{
    tell("expected", expected);
    give_up("got", got);
}

void expect_text(const char *actual, const char *expected)
{
    if (strcmp(actual, expected) != 0) {
        tell("compare", "yes");
        fail(expected, actual);
    }
}

void expect_number(const char *what, int64_t actual, int64_t expected)
{
    char wanted[256];
    char got[256];

    snprintf(wanted, sizeof wanted, "%s: %" PRId64, what, expected);
    snprintf(got, sizeof got, "%s: %" PRId64, what, actual);
    expect(actual == expected, wanted, got);
}

int64_t expect_success(int64_t result, const char *call)
{
    char wanted[256];
    char got[256];

    if (result < 0) {
        snprintf(wanted, sizeof wanted, "%s succeeds", call);
        snprintf(got, sizeof got, "it returned %" PRId64, result);
        fail(wanted, got);
    }
    return result;
}

void note(const char *format, ...)
{
    size_t room = sizeof output - output_length;
    va_list arguments;

    va_start(arguments, format);
    int length = vsnprintf(output + output_length, room, format, arguments);
    va_end(arguments);

    if ((size_t)length + 2 > room) {
        give_up("runaway", "output");
    }
    output_length += (size_t)length;
    output[output_length++] = '\n';
    output[output_length] = '\0';
}

/** Returns a new string: the lines, with `separator` between them. */
static char *join(const char *lines, const char *separator)
{
    char *joined = calloc(strlen(lines) + 1, strlen(separator));
    char *end = joined;

    expect(joined != NULL, "memory for the checker", "none left");
    for (; *lines != '\0'; lines++) {
        if (*lines != '\n') {
            *end++ = *lines;
        } else if (lines[1] != '\0') {
            end = stpcpy(end, separator);
        }
    }
    return joined;
}

static void compare_output(const char *expected, const char *separator)
{
    char *actual = join(output, separator);

    expect_text(actual, expected);
    free(actual);
    output[output_length = 0] = '\0';
}

void expect_output(const char *expected)
{
    compare_output(expected, strstr(expected, " | ") != NULL ? " | " : " ");
}

void expect_example(void)
{
    const char *separator = strchr(example, ' ') != NULL ? " | " : " ";
    char *expected = join(example, separator);

    compare_output(expected, separator);
    free(expected);
    tell("example", "shown");
}

static void observe(void *context, const struct core *core,
                    const struct trace_event *event)
{
    (void)context;
    if (core->turn > MOST_TURNS) {
        give_up("runaway", "turns");
    }
    if (event->kind == TRACE_PRINT) {
        note("%s", event->text);
    } else if (event->kind == TRACE_WAIT) {
        observed.waits++;
        observed.last_timeout = event->timeout;
    }
}

struct options simulated(void)
{
    return (struct options){.clock = simulated_clock(&observed.simulation),
                            .tracer = {.report = observe}};
}

uint32_t random_below(uint32_t limit)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random_state >> 33) % limit;
}

static void begin(const struct scenario *scenario)
{
    char position[32];
    int count = 0;

    while (scenarios[count].run != NULL) {
        count++;
    }
    snprintf(position, sizeof position, "%d of %d",
             (int)(scenario - scenarios) + 1, count);
    tell("check", position);
    tell("rule", scenario->rule);
    tell("story", scenario->story);
    observed = (struct observed){0};
    output[output_length = 0] = '\0';
    random_state = 1;
}

/** The sanitizer calls this before its report. */
void __asan_on_error(void)
{
    time_limits_lift();
}

int main(int argc, char **argv)
{
    if (argc != 3 || (report = fopen(argv[1], "w")) == NULL) {
        fprintf(stderr, "usage: %s REPORT-FILE EXPECTED-TEXT\n", argv[0]);
        return 2;
    }
    example = argv[2];
    setvbuf(stdout, NULL, _IONBF, 0);
    OK(time_limits_init());

    for (const struct scenario *each = scenarios; each->run != NULL; each++) {
        begin(each);
        time_limits_restart();
        each->run();
    }
    time_limits_lift();
    tell("finished", "yes");
    return 0;
}
