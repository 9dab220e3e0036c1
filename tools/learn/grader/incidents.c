#include "incidents.h"

#include "confinement.h"
#include "lines.h"
#include "workshop.h"

#include <stdlib.h>
#include <string.h>

/* The evaluator's limits are counts. This is only for a fault of its own. */
enum {
    MOST_SECONDS = 120
};

struct strings incident_checks(const struct exercise *exercise)
{
    struct text checker = exercise_file(exercise, "checker.js");
    struct lines lines = {.rest = text_string(&checker)};
    struct strings checks = {0};

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        const char *quote = after_prefix(line, "  check(");

        if (quote != NULL && *quote != '\0') {
            strings_append(&checks, quote + 1,
                           strcspn(quote + 1, (char[]){*quote, '\0'}));
        }
    }
    text_free(&checker);
    return checks;
}

static bool put_file(struct workshop *workshop, const char *name,
                     const char *contents)
{
    char *path = format("%s/%s", workshop->folder, name);
    int error = save_string(contents, path);

    free(path);
    return error == 0 ||
           workshop_cannot(workshop, "write in", workshop->folder, error);
}

static bool run_judge(struct workshop *workshop, struct child *child,
                      const char *node)
{
    const char *argv[] = {node,
                          node ? PROJECT_FOLDER "/tools/practice/on_node.js"
                               : INCIDENT_PROGRAM,
                          "exercise.js", "checker.js", NULL};
    struct child_options options = {.directory = workshop->folder,
                                    .cpu_seconds = MOST_SECONDS};

    strings_add(&workshop->readable, INCIDENT_PROGRAM);

    int error = child_run_confined(child, argv + (node == NULL), options,
                                   workshop->folder, &workshop->readable);

    if (error < 0) {
        return workshop_cannot(workshop, "run", argv[node == NULL], error);
    }
    if (!child_succeeded(child)) {
        verdict_abstain(workshop->verdict,
                        "the evaluator stopped before it had a verdict. Is "
                        "there a limit on memory or on processes?");
        verdict_quote(workshop->verdict, "It said", text_string(&child->errors),
                      8);
    }
    return child_succeeded(child);
}

struct text incident_report(const struct exercise *exercise, const char *source,
                            const char *node, struct verdict *verdict)
{
    struct text checker = exercise_file(exercise, "checker.js");
    struct text report = {0};
    struct child child = {0};
    struct workshop workshop;

    if (workshop_open(&workshop, exercise->stage, verdict) &&
        put_file(&workshop, "exercise.js", source) &&
        put_file(&workshop, "checker.js", text_string(&checker)) &&
        run_judge(&workshop, &child, node)) {
        text_add(&report, text_string(&child.output));
    }
    child_free(&child);
    workshop_close(&workshop);
    text_free(&checker);
    return report;
}

struct text report_field(const struct text *report, const char *key,
                         const char *end)
{
    struct lines lines = {.rest = text_string(report)};
    struct text values = {0};

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        if (starts_with(line, key)) {
            text_printf(&values, "%s%s", line + strlen(key), end);
        }
    }
    return values;
}

/** Says a field's values as one paragraph, if it has any. */
static void say_field(struct verdict *verdict, const char *label,
                      const struct text *report, const char *key)
{
    struct text values = report_field(report, key, ", ");

    if (values.length > 0) {
        values.bytes[values.length - strlen(", ")] = '\0';
        verdict_say(verdict, label, values.bytes);
    }
    text_free(&values);
}

static struct verdict incident_verdict(const struct text *report)
{
    struct text result = report_field(report, "result: ", "");
    struct text passed = report_field(report, "passed: ", "");
    struct text printed = report_field(report, "printed: ", "\n");
    struct verdict verdict = {
        .passed = strcmp(text_string(&result), "pass") == 0,
        .ran = true,
        .checks_passed = (int)strtol(text_string(&passed), NULL, 10),
        .summary = report_field(report, "summary: ", "")};
    bool fails = strcmp(text_string(&result), "fail") == 0;

    verdict.inconclusive = !verdict.passed && !fails;
    if (fails) {
        say_field(&verdict, "Rule", report, "rule: ");
        say_field(&verdict, "Scenario", report, "scenario: ");
        say_field(&verdict, "Story", report, "story: ");
    }
    say_field(&verdict, fails ? "Problem" : "Cause", report, "problem: ");
    say_field(&verdict, "Line", report, "line: ");
    verdict_quote(&verdict, "Printed", text_string(&printed), 20);
    text_free(&printed);
    text_free(&passed);
    text_free(&result);
    return verdict;
}

struct verdict grade_incident(const struct exercise *exercise,
                              const char *source)
{
    struct verdict verdict = {0};
    struct text report = incident_report(exercise, source, NULL, &verdict);

    if (report.length > 0) {
        verdict = incident_verdict(&report);
    }
    text_free(&report);
    return verdict;
}
