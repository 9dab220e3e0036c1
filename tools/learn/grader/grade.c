#include "grade.h"

#include "answer.h"
#include "diagnosis.h"
#include "lines.h"
#include "workshop.h"

#include <stdlib.h>
#include <string.h>

/** The harness's last word on each subject; empty where it had none. */
struct report {
    char *check, *rule, *story;
    char *expected, *got, *compare;
    char *runaway, *example, *finished;
    bool mismatched;
};

static struct report read_report(const struct workshop *workshop)
{
    char *path = format("%s/report", workshop->folder);
    struct text file = load_clean(path);
    const char *lines = text_string(&file);
    struct report report = {.check = field_of(lines, "check: "),
                            .rule = field_of(lines, "rule: "),
                            .story = field_of(lines, "story: "),
                            .expected = field_of(lines, "expected: "),
                            .got = field_of(lines, "got: "),
                            .compare = field_of(lines, "compare: "),
                            .runaway = field_of(lines, "runaway: "),
                            .example = field_of(lines, "example: "),
                            .finished = field_of(lines, "finished: "),
                            .mismatched = strstr(lines, "\ngot: ") != NULL};

    text_free(&file);
    free(path);
    return report;
}

static void free_report(struct report *report)
{
    char *fields[] = {report->check,    report->rule,    report->story,
                      report->expected, report->got,     report->compare,
                      report->runaway,  report->example, report->finished};

    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        free(fields[i]);
    }
}

static void explain_failure(struct verdict *verdict,
                            const struct report *report,
                            const struct child *child)
{
    if (*report->finished != '\0') {
        text_add(&verdict->summary,
                 "right results, but it did not end cleanly");
        verdict_say(verdict, "Rule", "whatever is allocated is freed, once");
    } else if (*report->check == '\0') {
        text_add(&verdict->summary, "it ended before the first check");
    } else {
        text_printf(&verdict->summary, "at check %s", report->check);
        verdict_say(verdict, "Rule", report->rule);
        verdict_say(verdict, "Scenario", report->story);
    }
    if (*report->compare != '\0') {
        verdict_compare(verdict, report->expected, report->got);
    } else if (report->mismatched) {
        verdict_say(verdict, "Expected", report->expected);
        verdict_say(verdict, "Got", report->got);
    } else {
        diagnose(verdict, child, report->runaway);
    }
}

/** What printf() wrote is never graded, so it is free for debugging. */
static void show_printed(struct verdict *verdict, const struct child *child)
{
    const char *errors = text_string(&child->errors);
    int length = (int)length_before_report(errors);
    char *printed =
        format("%s%.*s", text_string(&child->output), length, errors);

    verdict_quote(verdict, "Printed", printed + strspn(printed, "\n"),
                  child->end == CHILD_FLOODED ? 3 : 20);
    free(printed);
}

static void judge_run(struct workshop *workshop, const struct child *child)
{
    struct verdict *verdict = workshop->verdict;
    struct report report = read_report(workshop);

    verdict->passed = *report.finished != '\0' && child_succeeded(child);
    verdict->showed_example = *report.example != '\0';
    if (verdict->passed) {
        text_printf(&verdict->summary, "%s checks", report.check);
    } else {
        explain_failure(verdict, &report, child);
    }
    show_printed(verdict, child);
    verdict_quote(verdict, "Compiler", text_string(&workshop->warnings), 8);
    free_report(&report);
}

static void grade_code(struct verdict *verdict, const struct exercise *exercise,
                       const char *source)
{
    struct text example = exercise_file(exercise, "expected.txt");
    struct workshop workshop;
    struct child child = {0};

    if (workshop_open(&workshop, exercise, verdict) &&
        workshop_build_attempt(&workshop, source) &&
        workshop_run(&workshop, &child, "report", text_string(&example))) {
        judge_run(&workshop, &child);
    }
    child_free(&child);
    workshop_close(&workshop);
    text_free(&example);
}

struct verdict grade(const struct exercise *exercise,
                     const struct text *attempt)
{
    const char *source = text_string(attempt);
    struct verdict verdict = {0};

    if (strlen(source) != attempt->length) {
        text_add(&verdict.summary, "it cannot be read");
        verdict_say(&verdict, "Problem",
                    "the file has zero bytes in it, as UTF-16 does; save it "
                    "as UTF-8");
    } else if (exercise->is_question) {
        struct text solution = load_clean(exercise->solution);

        answer_grade(&verdict, source, text_string(&solution));
        text_free(&solution);
    } else {
        grade_code(&verdict, exercise, source);
    }
    return verdict;
}
