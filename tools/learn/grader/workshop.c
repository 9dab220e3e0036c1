#include "workshop.h"

#include "lines.h"
#include "toolchain.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* Backstops. The harness has far shorter limits of its own. */
    TIMEOUT_MS = 30000,
    MOST_OUTPUT = 256 * 1024,
    MOST_ARGUMENTS = 255
};

static const char name_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/** An argument list that owns its strings. */
struct command {
    char *argv[MOST_ARGUMENTS + 1];
    int count;
};

static void take(struct command *command, char *argument)
{
    or_exit(command->count < MOST_ARGUMENTS ? argument : NULL);
    command->argv[command->count++] = argument;
}

static void add_all(struct command *command, const char *const *arguments)
{
    for (; *arguments != NULL; arguments++) {
        take(command, format("%s", *arguments));
    }
}

#define ADD(command, ...) add_all(command, (const char *[]){__VA_ARGS__, NULL})

static bool cannot(struct workshop *workshop, const char *verb,
                   const char *what, int error)
{
    char *problem = format("cannot %s %s: %s", verb, what, strerror(-error));

    workshop->verdict->inconclusive = true;
    text_add(&workshop->verdict->summary, "not graded");
    verdict_say(workshop->verdict, "Problem", problem);
    free(problem);
    return false;
}

bool workshop_open(struct workshop *workshop, const struct exercise *exercise,
                   struct verdict *verdict)
{
    *workshop = (struct workshop){.exercise = exercise,
                                  .verdict = verdict,
                                  .folder = state_path("work", "-XXXXXX")};
    if (mkdtemp(workshop->folder) == NULL) {
        return cannot(workshop, "create", workshop->folder, -errno);
    }
    return access(LIBRARY_ARCHIVE, R_OK) == 0 ||
           cannot(workshop, "grade before a build has made", LIBRARY_ARCHIVE,
                  -errno);
}

static int remove_entry(const char *path, const struct stat *status, int kind,
                        struct FTW *position)
{
    (void)status;
    (void)kind;
    (void)position;
    return remove(path);
}

void workshop_close(struct workshop *workshop)
{
    nftw(workshop->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(workshop->folder);
    text_free(&workshop->warnings);
}

/** The chapters use MUST() freely, but few exercises include its header. */
static void explain_must(struct verdict *verdict, const char *complaints)
{
    if (strstr(complaints, "function 'MUST'") != NULL) {
        verdict_say(verdict, "Note",
                    "MUST() comes from demo.h. Add #include \"demo.h\", or "
                    "return the error to your caller: MUST() ends the program, "
                    "which is wrong if the task asks for the error.");
    }
}

/** Runs a build tool, and frees the command. Appends what it printed. */
static bool run_tool(struct workshop *workshop, struct command *command,
                     struct text *output)
{
    const char *environment[] = {"LC_ALL", "C", "TMPDIR", workshop->folder,
                                 NULL};
    struct child tool;
    int error = child_run(&tool, (const char *const *)command->argv,
                          (struct child_options){.environment = environment,
                                                 .timeout_ms = TIMEOUT_MS,
                                                 .output_limit = MOST_OUTPUT,
                                                 .merge_errors = true});
    bool succeeded = child_succeeded(&tool);

    text_add(output, text_string(&tool.output));
    if (error < 0) {
        cannot(workshop, "run", command->argv[0], error);
    } else if (!succeeded) {
        workshop->verdict->inconclusive = tool.end == CHILD_SIGNALLED;
        text_add(&workshop->verdict->summary, "it does not compile");
        verdict_quote(workshop->verdict, "Compiler", text_string(&tool.output),
                      14);
        explain_must(workshop->verdict, text_string(&tool.output));
    }
    child_free(&tool);
    while (command->count > 0) {
        free(command->argv[--command->count]);
    }
    return succeeded;
}

static void add_compiler(struct command *command,
                         const struct workshop *workshop)
{
    ADD(command, COMPILER, "-iquote");
    take(command, format("exercises/%s", workshop->exercise->name));
}

static bool link_program(struct workshop *workshop, struct command *command)
{
    ADD(command, LIBRARY_ARCHIVE, LINK_FLAGS, "-o");
    take(command, format("%s/program", workshop->folder));
    return run_tool(workshop, command, &workshop->warnings);
}

/** Compiles a copy, so that a save in mid-grading cannot blur the verdict. */
static bool compile_attempt(struct workshop *workshop, const char *source)
{
    char *path = format("%s/exercise.c", workshop->folder);
    struct command command = {0};
    struct text copy = {0};

    text_printf(&copy, "#line 1 \"%s\"\n%s\n", workshop->exercise->path,
                source);
    int error = text_save(&copy, path);

    text_free(&copy);
    if (error < 0) {
        free(path);
        return cannot(workshop, "write in", workshop->folder, error);
    }
    add_compiler(&command, workshop);
    take(&command, path);
    ADD(&command, "-c", "-o");
    take(&command, format("%s/exercise.o", workshop->folder));
    return run_tool(workshop, &command, &workshop->warnings);
}

static bool defines(const struct text *symbols, const char *name, size_t length)
{
    char *line = format("\n%.*s T ", (int)length, name);
    bool found = strstr(text_string(symbols), line) != NULL;

    free(line);
    return found;
}

static bool refuse(struct workshop *workshop, char *problem)
{
    text_add(&workshop->verdict->summary, "it does not fit the checker");
    verdict_say(workshop->verdict, "Problem", problem);
    free(problem);
    return false;
}

/** Were a replaced function missing, the library's own would pass for it. */
static bool has_right_functions(struct workshop *workshop, const char *replaced)
{
    struct command command = {0};
    struct text symbols = {0};

    text_add(&symbols, "\n");
    ADD(&command, SYMBOL_LISTER, "-P");
    take(&command, format("%s/exercise.o", workshop->folder));
    bool right = run_tool(workshop, &command, &symbols);

    if (right && defines(&symbols, "main", strlen("main"))) {
        right = refuse(workshop, format("your file has a main(); the checker "
                                        "brings its own, and calls your code"));
    }
    while (right && (replaced = strpbrk(replaced, name_letters)) != NULL) {
        size_t length = strspn(replaced, name_letters);

        if (!defines(&symbols, replaced, length)) {
            right = refuse(workshop, format("your file must define %.*s()",
                                            (int)length, replaced));
        }
        replaced += length;
    }
    text_free(&symbols);
    return right;
}

/** A checker stands in for malloc(), say, by defining __wrap_malloc(). */
static void add_wrappers(struct command *command, const char *checker)
{
    while ((checker = strstr(checker, "__wrap_")) != NULL) {
        checker += strlen("__wrap_");
        take(command, format("-Wl,--wrap=%.*s",
                             (int)strspn(checker, name_letters), checker));
    }
}

static bool link_with_checker(struct workshop *workshop, bool replaces)
{
    struct text checker = exercise_file(workshop->exercise, "checker.c");
    struct command command = {0};

    add_compiler(&command, workshop);
    take(&command, format("%s/exercise.o", workshop->folder));
    take(&command, format("exercises/%s/checker.c", workshop->exercise->name));
    add_wrappers(&command, text_string(&checker));
    text_free(&checker);
    if (replaces) {
        /* The first definition wins, even for calls inside the library. */
        ADD(&command, "-Wl,--allow-multiple-definition");
    }
    ADD(&command, HARNESS_ARCHIVE);
    return link_program(workshop, &command);
}

bool workshop_build_attempt(struct workshop *workshop, const char *source)
{
    char *replaced = field_of(workshop->exercise->readme, "- Replaces: ");
    bool built = compile_attempt(workshop, source) &&
                 has_right_functions(workshop, replaced) &&
                 link_with_checker(workshop, *replaced != '\0');

    free(replaced);
    return built;
}

bool workshop_build_puzzle(struct workshop *workshop)
{
    struct command command = {0};

    add_compiler(&command, workshop);
    take(&command, format("exercises/%s/puzzle.c", workshop->exercise->name));
    return link_program(workshop, &command);
}

bool workshop_run(struct workshop *workshop, struct child *child,
                  const char *first, const char *second)
{
    static const char address_options[] =
        "detect_leaks=1:detect_stack_use_after_return=1:handle_abort=1:"
        "allocator_may_return_null=1:hard_rss_limit_mb=1024:color=never";
    static const char *const environment[] = {"ASAN_OPTIONS",
                                              address_options,
                                              "LSAN_OPTIONS",
                                              "",
                                              "UBSAN_OPTIONS",
                                              "color=never",
                                              NULL};
    int error =
        child_run(child, (const char *[]){"./program", first, second, NULL},
                  (struct child_options){.directory = workshop->folder,
                                         .environment = environment,
                                         .timeout_ms = TIMEOUT_MS,
                                         .output_limit = MOST_OUTPUT});

    return error == 0 || cannot(workshop, "run", "the compiled program", error);
}
