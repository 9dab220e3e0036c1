/* `learn run` and `learn debug`: the learner's file at work, ungraded. */
#include "commands.h"

#include "diagnosis.h"
#include "edits.h"
#include "grade.h"
#include "incidents.h"
#include "lines.h"
#include "programs.h"
#include "progress.h"
#include "scenarios.h"
#include "show.h"
#include "terminal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/** The learner's file, built with its checker. */
struct bench {
    const struct exercise *exercise;
    struct text source;
    struct text example;
    struct verdict verdict;
    struct workshop workshop;
};

/** What differs between the debuggers' command lines. */
struct debugger {
    const char *program;
    const char *quiet;   /* The flag that skips its greeting. */
    const char *command; /* The flag before each command. */
    const char *stop_at; /* The command that sets a breakpoint. */
    const char *run;     /* The flag before the program to debug. */
};

static const struct debugger gdb = {"gdb", "-q", "-ex", "break", "--args"};
static const struct debugger lldb = {"lldb", "-Q", "-o", "b", "--"};

static bool has_c(const struct exercise *exercise)
{
    if (exercise->is_question) {
        fprintf(stderr,
                "%s asks for a prediction, so you have no code to run.\n",
                exercise->name);
    }
    if (exercise->is_incident) {
        fprintf(stderr,
                "%s is JavaScript. Add console.log() where you like, and `run` "
                "shows it within the story.\n",
                exercise->name);
    }
    return !exercise->is_question && !exercise->is_incident;
}

static bool bench_open(struct bench *bench, const struct exercise *exercise,
                       bool is_for_debugger)
{
    *bench = (struct bench){.exercise = exercise,
                            .example = exercise_file(exercise, "expected.txt")};
    hold_interrupts();
    if (!workshop_open(&bench->workshop, exercise->stage, &bench->verdict)) {
        return false;
    }
    int error = text_load(&bench->source, exercise->path);

    text_normalize(&bench->source);
    bench->workshop.is_for_debugger = is_for_debugger;
    return error < 0 ? workshop_cannot(&bench->workshop, "read", exercise->path,
                                       error)
                     : build_attempt(&bench->workshop, exercise,
                                     text_string(&bench->source));
}

/** Prints whatever went wrong, and returns the exit code for that. */
static int bench_close(struct bench *bench)
{
    int code = bench->verdict.inconclusive ? EXIT_NOT_GRADED
                                           : bench->verdict.body.length > 0;

    workshop_close(&bench->workshop);
    release_interrupts();
    fflush(stdout);
    fputs(text_string(&bench->verdict.body), stderr);
    verdict_free(&bench->verdict);
    text_free(&bench->example);
    text_free(&bench->source);
    return code;
}

static void show_run(struct bench *bench, const struct child *child)
{
    const char *errors = text_string(&child->errors);

    fputs(text_string(&child->output), stdout);
    fflush(stdout);
    fwrite(errors, 1, length_before_report(errors), stderr);
    if (!child_succeeded(child)) {
        explain_early_end(&bench->workshop, child, text_string(&bench->source));
    } else if (child->output.length == 0) {
        fputs("learn: the example printed nothing\n", stderr);
    }
}

/** Plays the order that fails soonest, or else the first, with its prints. */
static int run_incident(const struct exercise *incident)
{
    struct text source = load_clean(incident->path);
    struct verdict verdict = {0};

    hold_interrupts();
    struct text report =
        incident_report(incident, text_string(&source), NULL, &verdict);
    struct text output = report_field(&report, "output: ", "\n");
    struct text problem = report_field(&report, "problem: ", "\n");
    int code = verdict.inconclusive ? EXIT_NOT_GRADED : problem.length > 0;

    release_interrupts();
    fputs(text_string(&output), stdout);
    fprintf(stderr, "%s%s%s", text_string(&verdict.body),
            problem.length > 0 ? "learn: " : "", text_string(&problem));
    text_free(&problem);
    text_free(&output);
    text_free(&report);
    text_free(&source);
    verdict_free(&verdict);
    return code;
}

int run_example(const struct request *request)
{
    struct bench bench;
    struct child child = {0};

    if (request->exercise->is_incident) {
        return run_incident(request->exercise);
    }
    if (!has_c(request->exercise)) {
        return EXIT_MISUSED;
    }
    if (bench_open(&bench, request->exercise, false)) {
        char *number = format("%d", example_scenario(request->exercise));
        const char *arguments[] = {"report",
                                   text_string(&bench.example),
                                   "--show",
                                   number,
                                   has_flag(request, "--trace") ? "--trace"
                                                                : NULL,
                                   NULL};

        if (workshop_run(&bench.workshop, &child, arguments, WITH_LINES)) {
            show_run(&bench, &child);
        }
        free(number);
    }
    child_free(&child);
    return bench_close(&bench);
}

static bool is_installed(const struct debugger *debugger)
{
    char *path = locate_program(debugger->program);
    bool found = path != NULL;

    free(path);
    return found;
}

/** A debugger's command line, as it is being put together. */
struct launch {
    const struct debugger *debugger;
    struct strings words;
};

static void add_breakpoint(struct launch *launch, const char *name,
                           size_t length)
{
    char *command =
        format("%s %.*s", launch->debugger->stop_at, (int)length, name);

    STRINGS_ADD(&launch->words, launch->debugger->command, command);
    free(command);
}

static void stop_if_public(void *launch, const struct symbol *symbol)
{
    if (symbol->is_function && symbol->has_body && !symbol->is_static) {
        add_breakpoint(launch, symbol->name, symbol->length);
    }
}

/** It stops at the scenario, at each way into the file, and at any crash. */
static struct strings debugger_command(const struct bench *bench, int scenario)
{
    struct launch launch = {
        .debugger = is_installed(&gdb) || !is_installed(&lldb) ? &gdb : &lldb};
    struct strings scenarios = list_scenarios(bench->exercise);
    char *number = format("%d", scenario);

    STRINGS_ADD(&launch.words, "env",
                "ASAN_OPTIONS=detect_leaks=0:abort_on_error=1",
                "UBSAN_OPTIONS=abort_on_error=1", launch.debugger->program,
                launch.debugger->quiet);
    if (scenario > 0 && (size_t)scenario <= scenarios.count) {
        const char *name = scenarios.items[scenario - 1];

        add_breakpoint(&launch, name, strlen(name));
    }
    visit_symbols(text_string(&bench->source), stop_if_public, &launch);
    STRINGS_ADD(&launch.words, launch.debugger->command, "run",
                launch.debugger->run, "./program", "report",
                text_string(&bench->example), "--only", number);
    free(number);
    strings_free(&scenarios);
    return launch.words;
}

/** Returns the scenario to stop at: the one that fails, or else the example. */
static int choose_scenario(const struct exercise *exercise)
{
    struct verdict verdict = grade_saved_file(exercise);
    bool fails = verdict.ran && !verdict.passed;
    int scenario =
        fails ? verdict.checks_passed + 1 : example_scenario(exercise);

    show_verdict(exercise, &verdict);
    printf(
        "\nThe debugger stops as check %d begins. Then `continue` goes to "
        "each call of your\ncode, `next` runs a line, and `print NAME` shows "
        "a variable.\n\n",
        scenario);
    verdict_free(&verdict);
    return scenario;
}

/** Returns the new, whole path of a folder that outlasts this run, or NULL. */
static char *keep_program(struct bench *bench)
{
    char *folder = state_path(bench->exercise->name, ".debug");
    char *program = format("%s/program", folder);
    char *whole = NULL;

    remove_folder(folder);
    if (mkdir(folder, 0777) != 0 ||
        rename(bench->workshop.program, program) != 0 ||
        (whole = realpath(folder, NULL)) == NULL) {
        workshop_cannot(&bench->workshop, "write in", folder, -errno);
    }
    free(program);
    free(folder);
    return whole;
}

/** With no terminal or no debugger, it prints the command instead. */
static void start_debugger(const char *folder, const struct strings *command)
{
    struct text line = {0};

    if (isatty(STDIN_FILENO) && (is_installed(&gdb) || is_installed(&lldb)) &&
        chdir(folder) == 0) {
        fflush(stdout);
        execvp(command->items[0], command->items);
    }
    add_shell_word(&line, folder);
    text_add(&line, " &&");
    for (size_t i = 0; i < command->count; i++) {
        text_add(&line, " ");
        add_shell_word(&line, command->items[i]);
    }
    printf("In a terminal, with gdb or lldb installed, run:\n\ncd %s\n",
           line.bytes);
    text_free(&line);
}

int run_debug(const struct request *request)
{
    struct strings command = {0};
    struct bench bench;

    if (!has_c(request->exercise)) {
        return EXIT_MISUSED;
    }
    char *folder = bench_open(&bench, request->exercise, true)
                       ? keep_program(&bench)
                       : NULL;

    if (folder != NULL) {
        command = debugger_command(&bench, choose_scenario(request->exercise));
    }
    int code = bench_close(&bench);

    if (folder != NULL) {
        start_debugger(folder, &command);
    }
    strings_free(&command);
    free(folder);
    return code;
}
