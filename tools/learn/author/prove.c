#include "prove.h"

#include "cross_examine.h"
#include "grade.h"
#include "incidents.h"
#include "lines.h"
#include "mark.h"
#include "programs.h"
#include "toolchain.h"
#include "variants.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* On the real clock, a long enough stall reorders any two timers. */
enum {
    NODE_TRIES = 5
};

static bool require(bool holds, const char *requirement)
{
    if (!holds) {
        printf("UNSOUND: %s\n", requirement);
    }
    return holds;
}

static void print_verdict(const char *whose, const struct verdict *verdict)
{
    printf("%s: %s (%s)\n%s", whose, verdict_word(verdict),
           text_string(&verdict->summary), text_string(&verdict->body));
}

static bool has_two_or_three_hints(const struct exercise *exercise)
{
    struct text hints = exercise_file(exercise, "hints.md");
    struct lines lines = {.rest = text_string(&hints)};
    int count = 0;

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        count += after_prefix(line, "## Hint ") != NULL;
    }
    text_free(&hints);
    return count == 2 || count == 3;
}

static bool prove_step_folder(const struct exercise *step)
{
    return require(exists(step->solution),
                   "README.md needs \"- File: \" and a file of its chapter") &&
           require(exists(step->reasoning),
                   "solutions/ needs a README.md with the step's reasoning") &&
           prove_witness_files(step);
}

static bool prove_folder(const struct exercise *exercise)
{
    bool is_lettered =
        isalpha((unsigned char)exercise->name[NUMBER_LENGTH - 1]);

    return require(is_among(exercise->kind, "build predict write fix incident"),
                   "README.md needs \"- Kind: \" build, predict, write, fix or "
                   "incident") &&
           require(exercise->is_step == is_lettered,
                   "build steps, and they alone, are numbered with a letter") &&
           (!exercise->is_step || prove_step_folder(exercise)) &&
           require(strstr(exercise->readme, "\n- Read: [") != NULL,
                   "README.md needs \"- Read: \" and a link to the book") &&
           require(has_two_or_three_hints(exercise),
                   "hints.md needs two or three \"## Hint N\" headings") &&
           require(!exercise->is_question || exercise_puzzle(exercise) != NULL,
                   "a question needs a puzzle") &&
           require(!exercise_has(exercise, "page.js") ||
                       exercise_has(exercise, "puzzle.c"),
                   "page.js needs a puzzle.c to check its answer");
}

static bool lists_its_checks(const struct exercise *incident,
                             const struct verdict *verdict)
{
    struct strings checks = incident_checks(incident);
    bool agrees = checks.count == (size_t)verdict->checks_passed;

    strings_free(&checks);
    return agrees;
}

static bool prove_solution(const struct exercise *exercise)
{
    struct text solution = load_clean(exercise->solution);
    struct verdict verdict = grade(exercise, &solution);
    const char *mark = exercise->is_question ? "# Rule: " : "/* Why";

    print_verdict("solution", &verdict);
    bool sound =
        require(verdict.passed, "the solution must pass") &&
        require(exercise->is_step || strstr(text_string(&solution), mark),
                "the solution needs its \"/* Why\" or \"# Rule: \" comment") &&
        require(exercise->is_question || exercise->is_incident ||
                    verdict.example > 0,
                "a scenario must call expect_example()") &&
        require(!exercise->is_incident || lists_its_checks(exercise, &verdict),
                "each check's line must begin \"  check(\" and hold its "
                "scenario") &&
        require(!LOOPBOOK_WERROR || verdict.body.length == 0,
                "the solution must pass with no warning and no stray output");

    verdict_free(&verdict);
    text_free(&solution);
    return sound;
}

/** Without sanitizers, a memory error may show up in any way, or in none. */
static bool needs_sanitizers(const char *reason)
{
    static const char *const signs[] = {"crash", "freed", "bounds",
                                        "local", "array", "undefined"};
    bool found = false;

    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        found |= strstr(reason, signs[i]) != NULL;
    }
    return found;
}

static bool judge_variant(const struct variant *variant,
                          const struct verdict *verdict)
{
    const char *reason = text_string(&variant->reason);

    if (variant->is_right) {
        return require(verdict->passed, "a right answer must pass");
    }
    bool as_intended = strstr(text_string(&verdict->summary), reason) != NULL ||
                       strstr(text_string(&verdict->words), reason) != NULL;
    bool compiled = strstr(text_string(&verdict->summary), "compile") == NULL;
    char *requirement = format("it must fail, saying \"%s\"", reason);
    bool sound =
        require(compiled, "it must compile") &&
        require(!verdict->passed && !verdict->inconclusive && as_intended,
                requirement);

    free(requirement);
    return sound;
}

static bool prove_variant(const struct exercise *exercise,
                          const struct variant *variant, int number)
{
    const char *whose = number == 0         ? "stub"
                        : variant->is_right ? "right"
                                            : "wrong";

    if (!require(variant->problem.length == 0, variant->problem.bytes)) {
        return false;
    }
    if (!GRADER_HAS_SANITIZERS && !variant->is_right &&
        needs_sanitizers(text_string(&variant->reason))) {
        printf("%s: not tried, for want of sanitizers\n", whose);
        return true;
    }
    struct verdict verdict = grade(exercise, &variant->source);

    print_verdict(whose, &verdict);
    bool sound = judge_variant(variant, &verdict);

    verdict_free(&verdict);
    return sound;
}

/** The variants after the first `most` are derived, but not graded. */
static bool prove_variants(const struct exercise *exercise, int most)
{
    struct variant variant;
    bool sound = true;
    int rights = 0;
    int count = 0;

    for (; variant_derive(&variant, exercise, count); count++) {
        sound &= count < most ? prove_variant(exercise, &variant, count)
                              : require(variant.problem.length == 0,
                                        variant.problem.bytes);
        rights += variant.is_right;
        variant_free(&variant);
    }
    variant_free(&variant);
    return sound &&
           require(exercise->is_question || count - rights >= 2,
                   "variants.txt needs a stub and a wrong answer") &&
           require((!exercise->is_step && !exercise->is_incident) || rights > 0,
                   "variants.txt needs a right answer of another shape");
}

static struct strings solved_orders(const struct exercise *exercise)
{
    struct text solution = load_clean(exercise->solution);
    struct strings orders = key_outputs(text_string(&solution));

    text_free(&solution);
    return orders;
}

/** With `all`, the child printed every order, one a line; otherwise one run. */
static bool agrees(const char *judge, const struct child *child,
                   const struct strings *right, bool all)
{
    struct mark mark = mark_guess(text_string(&child->output), right,
                                  all ? EVERY_ORDER : ANY_ORDER, "");
    bool same = mark.result == MARK_RIGHT;

    printf("%s prints: %s\n%s", judge, text_string(&mark.guess),
           same ? "" : text_string(&child->errors));
    mark_free(&mark);
    return same;
}

static bool prove_c_puzzle(const struct exercise *exercise)
{
    struct strings right = solved_orders(exercise);
    bool is_race = right.count > 1;
    struct verdict verdict = {0};
    struct workshop workshop;
    struct child child = {0};
    const char *flags[] = {is_race ? "--orders" : "--simulate", NULL};
    bool sound = workshop_open(&workshop, exercise->stage, &verdict) &&
                 build_puzzle(&workshop, exercise) &&
                 workshop_run(&workshop, &child, flags, FULL_SCRUTINY) &&
                 agrees("puzzle.c", &child, &right, is_race) &&
                 child.end == CHILD_EXITED &&
                 strstr(text_string(&child.errors), "Sanitizer") == NULL &&
                 strstr(text_string(&child.errors), "LeakCounter") == NULL;

    fputs(text_string(&verdict.body), stdout);
    child_free(&child);
    workshop_close(&workshop);
    verdict_free(&verdict);
    strings_free(&right);
    return require(sound, "puzzle.c must run cleanly and print the solution");
}

static bool prove_up_to(const struct exercise *exercise, int most_variants)
{
    return prove_folder(exercise) && prove_solution(exercise) &&
           prove_variants(exercise, most_variants) &&
           (!exercise_has(exercise, "puzzle.c") || prove_c_puzzle(exercise));
}

bool prove(const struct exercise *exercise)
{
    return prove_up_to(exercise, INT_MAX) && cross_examine(exercise);
}

bool prove_briefly(const struct exercise *exercise)
{
    return prove_up_to(exercise, 1);
}

/** Returns what both judges of an incident must agree on. */
static struct text gist_of(const struct exercise *incident, const char *source,
                           const char *node)
{
    static const char *const keys[] = {
        "passed: ", "rule: ", "scenario: ", "story: "};
    struct verdict verdict = {0};
    struct text report = incident_report(incident, source, node, &verdict);
    struct text gist = report_field(&report, "result: ", "\n");
    size_t count = starts_with(text_string(&gist), "fail")
                       ? sizeof keys / sizeof *keys
                       : 1;

    for (size_t i = 0; i < count; i++) {
        struct text values = report_field(&report, keys[i], "; ");

        text_printf(&gist, "  %s%s\n", keys[i], text_string(&values));
        text_free(&values);
    }
    fputs(text_string(&verdict.body), stdout);
    verdict_free(&verdict);
    text_free(&report);
    return gist;
}

static bool node_agrees(const struct exercise *incident, const char *source,
                        const char *node)
{
    struct text ours = gist_of(incident, source, NULL);
    struct text theirs = gist_of(incident, source, node);
    bool same = strcmp(ours.bytes, theirs.bytes) == 0;

    printf("Node: %s%s%s", theirs.bytes,
           same ? "" : "Ours: ", same ? "" : ours.bytes);
    text_free(&theirs);
    text_free(&ours);
    return require(same, "Node must give the same verdict, by the same story");
}

static bool prove_incident_on_node(const struct exercise *incident,
                                   const char *node)
{
    struct text solution = load_clean(incident->solution);
    bool sound = node_agrees(incident, text_string(&solution), node);
    struct variant variant;

    for (int i = 0; variant_derive(&variant, incident, i); i++) {
        sound &= node_agrees(incident, text_string(&variant.source), node);
        variant_free(&variant);
    }
    variant_free(&variant);
    text_free(&solution);
    return sound;
}

bool prove_on_node(const struct exercise *exercise, const char *node)
{
    if (exercise->is_incident) {
        return prove_incident_on_node(exercise, node);
    }
    struct strings right = solved_orders(exercise);
    const char *argv[] = {node, exercise_puzzle(exercise), NULL};
    struct child_options options = {
        .directory = exercise->folder,
        .environment = (const char *[]){"FORCE_COLOR", "0", NULL},
        .timeout_ms = 20000};
    bool sound = false;

    for (int try = 0; try < NODE_TRIES && !sound; try++) {
        struct child child;

        sound = child_run(&child, argv, options) == 0 &&
                agrees("Node", &child, &right, false);
        child_free(&child);
    }
    strings_free(&right);
    return require(sound, "Node must print the solution");
}
