#include "grade.h"

#include "answer.h"
#include "diagnosis.h"
#include "incidents.h"
#include "lines.h"
#include "programs.h"
#include "report.h"
#include "shipped.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static void explain_cause(struct verdict *verdict, const struct report *report,
                          const struct child *child, const char *source)
{
    if (*report->compare != '\0' && *report->program != '\0') {
        verdict_contrast(verdict, "Node", report->expected, "Your loop",
                         report->got);
    } else if (*report->compare != '\0') {
        verdict_compare(verdict, report->expected, report->got);
    } else if (report->mismatched) {
        verdict_say(verdict, "Expected", report->expected);
        verdict_say(verdict, "Got", report->got);
    } else {
        diagnose(verdict, child, report->runaway);
        diagnose_source(verdict, child, source);
    }
    if (shows_unset_memory(report->got)) {
        verdict_say(verdict, "Problem", "memory was read before it was set");
        explain_unset_memory(verdict);
    }
}

void explain_early_end(struct workshop *workshop, const struct child *child,
                       const char *source)
{
    struct report report = report_read(workshop, &(struct strings){0});

    explain_cause(workshop->verdict, &report, child, source);
    report_free(&report);
}

static void quote_program(struct verdict *verdict, const char *program)
{
    struct strings lines = {0};

    strings_split(&lines, program, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        text_printf(&verdict->words, "%s\n", lines.items[i]);
        text_printf(&verdict->body, "%s    %s\n%s", i == 0 ? "\n" : "",
                    lines.items[i], i + 1 == lines.count ? "\n" : "");
    }
    strings_free(&lines);
}

static void explain_failure(struct verdict *verdict,
                            const struct report *report,
                            const struct child *child, const char *source)
{
    if (report->finished) {
        text_add(&verdict->summary,
                 "right results, but it did not end cleanly");
        verdict_say(verdict, "Rule", "whatever is allocated is freed, once");
    } else if (*report->check == '\0') {
        text_add(&verdict->summary, "before the first check");
    } else {
        text_printf(&verdict->summary, "at check %s", report->check);
        quote_program(verdict, report->program);
        verdict_say(verdict, "Rule", report->rule);
        verdict_say(verdict, "Scenario", report->story);
    }
    explain_cause(verdict, report, child, source);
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

/** Whether the run says nothing of the learner's code, and why. */
static bool abstains(struct verdict *verdict, const struct report *report,
                     const struct child *child, const char *source)
{
    const char *errors = text_string(&child->errors);
    bool runs_before_main = strstr(source, "((constructor") != NULL;

    if (*report->check == '\0' && !runs_before_main) {
        verdict_abstain(verdict, "the checks could not start on this machine. "
                                 "Is the disk full, or is there a limit on "
                                 "memory or on processes?");
    } else if (strstr(errors, "LeakSanitizer has encountered a fatal error")) {
        verdict_abstain(verdict, "the leak check cannot run here, as happens "
                                 "under a debugger or strace");
    } else if (child->end == CHILD_SIGNALLED &&
               (child->code == SIGKILL || child->code == SIGXFSZ)) {
        verdict_abstain(verdict, "the system stopped the checks: %s",
                        strsignal(child->code));
    } else {
        return false;
    }
    verdict_quote(verdict, "It said", errors, 4);
    return true;
}

static void judge_report(struct verdict *verdict, const struct report *report,
                         const struct child *child, const char *source)
{
    verdict->ran = true;
    verdict->passed = report->finished && child_succeeded(child);
    verdict->example = report->example;
    /* A leak counts against the last check. */
    verdict->checks_passed =
        report->sealed - (report->finished && !verdict->passed);
    if (verdict->passed) {
        text_printf(&verdict->summary, "%s checks", report->check);
    } else {
        explain_failure(verdict, report, child, source);
    }
    show_printed(verdict, child);
}

static void judge_run(struct workshop *workshop, const struct child *child,
                      const char *source, const struct strings *seals)
{
    struct verdict *verdict = workshop->verdict;
    struct report report = report_read(workshop, seals);

    if (!abstains(verdict, &report, child, source)) {
        judge_report(verdict, &report, child, source);
        verdict_quote(verdict, "Compiler", text_string(&workshop->warnings), 8);
    }
    report_free(&report);
}

struct verdict grade_code(const struct exercise *exercise, const char *source,
                          enum scrutiny scrutiny)
{
    struct text example = exercise_file(exercise, "expected.txt");
    const char *arguments[] = {"report", text_string(&example), NULL};
    struct verdict verdict = {0};
    struct workshop workshop;
    struct strings seals = {0};
    struct child child = {0};

    if (workshop_open(&workshop, exercise->stage, &verdict) &&
        build_attempt(&workshop, exercise, source) &&
        issue_seals(&workshop, &seals) &&
        workshop_run(&workshop, &child, arguments, scrutiny)) {
        judge_run(&workshop, &child, source, &seals);
    }
    strings_free(&seals);
    child_free(&child);
    workshop_close(&workshop);
    text_free(&example);
    return verdict;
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
        struct text solution = question_key(exercise);

        answer_grade(&verdict, source, text_string(&solution));
        verdict.checks_passed = verdict.passed;
        text_free(&solution);
    } else if (exercise->is_incident) {
        verdict = grade_incident(exercise, source);
    } else {
        verdict = grade_code(exercise, source, FULL_SCRUTINY);
    }
    return verdict;
}
