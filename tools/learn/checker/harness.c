/* Runs a checker's scenarios, and reports to the grader in a file of its own,
 * so that nothing the learner prints can pass for a verdict. */
#include "checker.h"
#include "error_names.h"
#include "queue_names.h"
#include "seals.h"
#include "showing.h"
#include "time_limits.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_OUTPUT = 16384,
    MOST_TURNS = 20000
};

struct observed observed;

static FILE *report;
static uint64_t seals[SEALS];
static const char *example;
static char position[32];
static char output[MOST_OUTPUT];
static size_t output_length;
static uint64_t random_state;
static bool is_showing; /* The scenario is run to be seen, and not judged. */
static struct shown_trace *shown_trace; /* NULL unless one was asked for. */
static int watchers;

/* What the loop is doing, in the grader's word for it, should it never end. */
static _Atomic(const char *) waiting = "call";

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

/**
 * A scenario may go through thousands, so each is written over the last, with
 * a zero to end it. Emptying the file each time would wait for the disk.
 */
void show_program(const char *javascript)
{
    static FILE *file;

    file = file != NULL ? file : fopen("shown.js", "w");
    if (file != NULL) {
        rewind(file);
        fwrite(javascript, 1, strlen(javascript) + 1, file);
        fflush(file);
    }
}

/**
 * Before any of the learner's code can run. Only grading has seals. The file is
 * emptied, since an answer may have a remove() or an unlink() of its own.
 */
__attribute__((constructor(101))) static void take_seals(void)
{
    FILE *file = fopen(SEALS_FILE, "rb");

    if (file != NULL &&
        (fread(seals, sizeof seals, 1, file) != 1 || fclose(file) != 0 ||
         (file = fopen(SEALS_FILE, "wb")) == NULL || fclose(file) != 0)) {
        _Exit(2);
    }
}

static void vouch(long number)
{
    char seal[32];

    snprintf(seal, sizeof seal, SEAL_FORMAT, seals[number]);
    tell("passed", seal);
}

/** Skips the leak check: a scenario cut short has freed nothing. */
static _Noreturn void give_up(const char *key, const char *value)
{
    tell(key, value);
    _Exit(1);
}

void fail(const char *expected, const char *got)
{
    if (is_showing) {
        printf("(It stops here. Expected: %s. Got: %s.)\n", expected, got);
    }
    tell("expected", expected);
    give_up("got", got);
}

void expect_text(const char *actual, const char *expected)
{
    if (!is_showing && strcmp(actual, expected) != 0) {
        tell("compare", "yes");
        fail(expected, actual);
    }
}

static void describe(char *text, size_t size, const char *lead, int64_t number,
                     bool may_be_error)
{
    const char *name = may_be_error ? name_of_error(number) : NULL;

    if (name != NULL) {
        snprintf(text, size, "%s: %" PRId64 ", which is %s (%s)", lead, number,
                 name, strerror((int)-number));
    } else {
        snprintf(text, size, "%s: %" PRId64, lead, number);
    }
}

/** A timeout of -1, or of -5, is not an error number. */
static bool is_about_errors(const char *what, int64_t expected)
{
    return expected < -1 || strstr(what, "result") != NULL ||
           strstr(what, "error") != NULL || strstr(what, "status") != NULL ||
           (expected == 0 && strstr(what, "return") != NULL);
}

void expect_number(const char *what, int64_t actual, int64_t expected)
{
    char wanted[256];
    char got[256];

    if (!is_showing && actual != expected) {
        bool may_be_error = is_about_errors(what, expected);

        describe(wanted, sizeof wanted, what, expected, may_be_error);
        describe(got, sizeof got, what, actual, may_be_error);
        fail(wanted, got);
    }
}

int64_t expect_success(int64_t result, const char *call)
{
    char wanted[256];
    char got[256];

    if (result < 0) {
        snprintf(wanted, sizeof wanted, "%s succeeds", call);
        describe(got, sizeof got, "it returned", result, true);
        fail(wanted, got);
    }
    return result;
}

static void add_line(const char *format, va_list arguments)
{
    size_t room = sizeof output - output_length;
    int length = vsnprintf(output + output_length, room, format, arguments);

    if ((size_t)length + 2 > room) {
        give_up("runaway", "output");
    }
    output_length += (size_t)length;
    output[output_length++] = '\n';
    output[output_length] = '\0';
}

void note(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (is_showing) {
        vprintf(format, arguments);
        putchar('\n');
    } else {
        add_line(format, arguments);
    }
    va_end(arguments);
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
    tell("example", position);
}

static void observe_waiting(const struct trace_event *event)
{
    bool has_no_limit = event->kind == TRACE_WAIT && event->timeout < 0;

    if (event->queue != NULL && strcmp(event->queue, QUEUE_WATCHERS) == 0) {
        watchers += (event->kind == TRACE_ADD) - (event->kind == TRACE_REMOVE);
    }
    waiting = !has_no_limit ? "call" : watchers > 0 ? "watchers" : "nothing";
    time_limits_set_hopeless(has_no_limit && watchers == 0);
    if (event->kind == TRACE_WAIT) {
        observed.waits++;
        observed.last_timeout = event->timeout;
    }
}

static void observe(void *trace, const struct core *core,
                    const struct trace_event *event)
{
    if (core->turn > MOST_TURNS) {
        give_up("runaway", "turns");
    }
    observe_waiting(event);
    if (trace != NULL) {
        showing_trace(trace, core, event);
    } else if (event->kind == TRACE_PRINT) {
        note("%s", event->text);
    }
}

struct options simulated(void)
{
    return (struct options){.clock = simulated_clock(&observed.simulation),
                            .tracer = {observe, shown_trace}};
}

uint32_t random_below(uint32_t limit)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random_state >> 33) % limit;
}

static int count_scenarios(void)
{
    int count = 0;

    while (scenarios[count].run != NULL) {
        count++;
    }
    return count;
}

/** Not static, so that a debugger can be told to stop here. */
void scenario_begins(const struct scenario *scenario)
{
    snprintf(position, sizeof position, "%d of %d",
             (int)(scenario - scenarios) + 1, count_scenarios());
    tell("check", position);
    tell("rule", scenario->rule);
    tell("story", scenario->story);
    observed = (struct observed){0};
    output[output_length = 0] = '\0';
    random_state = 1;
    watchers = 0;
    waiting = "call";
    time_limits_restart();
    scenario->run();
    time_limits_lift();
}

static void report_limit(enum time_limit limit)
{
    tell("runaway", limit == LIMIT_OF_WORK ? "work" : waiting);
}

/** AddressSanitizer calls this before its report. */
void __asan_on_error(void)
{
    time_limits_lift();
}

/** With a stack, the grader can find the learner's line behind the library's.
 */
const char *__ubsan_default_options(void)
{
    return "print_stacktrace=1";
}

static int usage(const char *program)
{
    fprintf(stderr,
            "usage: %s REPORT-FILE EXPECTED-TEXT [--only N | --show N "
            "[--trace]]\n       %s --list\n",
            program, program);
    return 2;
}

int main(int argc, char **argv)
{
    static struct shown_trace trace;
    bool is_debugging = argc == 5 && strcmp(argv[3], "--only") == 0;
    long first = 1;
    long last = count_scenarios();

    if (argc == 2 && strcmp(argv[1], "--list") == 0) {
        /* C cannot name a function, but the grader can, from where it lies. */
        for (long i = 0; i < last; i++) {
            printf("%" PRIdPTR "\n",
                   (intptr_t)scenarios[i].run - (intptr_t)main);
        }
        return 0;
    }
    is_showing = argc >= 5 && strcmp(argv[3], "--show") == 0;
    if (is_showing && argc == 6 && strcmp(argv[5], "--trace") == 0) {
        shown_trace = &trace;
    }
    if (is_debugging || is_showing) {
        first = last = strtol(argv[4], NULL, 10);
    } else if (argc != 3) {
        return usage(argv[0]);
    }
    if (first < 1 || last > count_scenarios() || last >= SEALS ||
        (report = fopen(argv[1], "w")) == NULL) {
        return usage(argv[0]);
    }
    example = argv[2];
    setvbuf(stdout, NULL, _IONBF, 0);
    if (!is_debugging) {
        OK(time_limits_init(report_limit));
    }
    for (long number = first; number <= last; number++) {
        scenario_begins(&scenarios[number - 1]);
        vouch(number);
    }
    vouch(FINAL_SEAL);
    return 0;
}
