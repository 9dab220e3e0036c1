#include "workshop.h"

#include "confinement.h"
#include "lines.h"
#include "places.h"
#include "toolchain.h"
#include "units.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* Backstops. The harness has far shorter limits of its own. */
    TIMEOUT_MS = 30000,
    MOST_OUTPUT = 256 * 1024
};

bool workshop_cannot(struct workshop *workshop, const char *verb,
                     const char *what, int error)
{
    verdict_abstain(workshop->verdict, "cannot %s %s: %s", verb, what,
                    strerror(-error));
    return false;
}

bool workshop_open(struct workshop *workshop, const char *stage,
                   struct verdict *verdict)
{
    char *sources = stage_path(stage, "");

    *workshop = (struct workshop){.verdict = verdict,
                                  .folder = state_path("work", "-XXXXXX")};
    workshop->headers.stage = format("%s/", sources);
    STRINGS_ADD(&workshop->readable, "/dev/zero", "/dev/urandom");
    bool opened =
        (exists(sources) ||
         workshop_cannot(workshop, "grade before a build has made", sources,
                         -errno)) &&
        (mkdtemp(workshop->folder) != NULL ||
         workshop_cannot(workshop, "create", workshop->folder, -errno));

    workshop->program = format("%s/program", workshop->folder);
    free(sources);
    return opened;
}

static struct strings scrutiny_environment(enum scrutiny scrutiny)
{
    bool finds_leaks = scrutiny & WITH_LEAKS;
    struct strings variables = {0};
    char *address = format(
        "detect_stack_use_after_return=1:handle_abort=1:color=never:"
        "allocator_may_return_null=1:hard_rss_limit_mb=1024:detect_leaks=%d:"
        "max_malloc_fill_size=1048576:symbolize=%d",
        finds_leaks && GRADER_FINDS_LEAKS, (scrutiny & WITH_LINES) != 0);

    STRINGS_ADD(&variables, "ASAN_OPTIONS", address, "LSAN_OPTIONS", "",
                "UBSAN_OPTIONS",
                scrutiny & WITH_LINES ? "color=never:print_stacktrace=1"
                                      : "color=never:print_stacktrace=0");
    /* A preloaded library would stop the sanitizer from starting. */
    STRINGS_ADD(&variables, "LD_PRELOAD", "");
    if (finds_leaks && !GRADER_FINDS_LEAKS) {
        STRINGS_ADD(&variables, "LOOPBOOK_COUNT_LEAKS", "1");
    }
    free(address);
    return variables;
}

/** AddressSanitizer begins by reserving terabytes of addresses. */
static bool has_started(struct workshop *workshop, const struct child *child)
{
    const char *errors = text_string(&child->errors);

    if (child_succeeded(child) ||
        (strstr(errors, "ReserveShadowMemoryRange failed") == NULL &&
         strstr(errors, "Shadow memory range interleaves") == NULL)) {
        return true;
    }
    verdict_abstain(workshop->verdict,
                    "the sanitizer could not start on this machine. Is there "
                    "a limit on memory (`ulimit -v`)?");
    verdict_quote(workshop->verdict, "It said", errors, 4);
    return false;
}

bool workshop_run_with(struct workshop *workshop, struct child *child,
                       const char *const arguments[], enum scrutiny scrutiny,
                       struct child_options options)
{
    struct strings environment = scrutiny_environment(scrutiny);
    struct strings argv = {0};
    char *program = realpath(workshop->program, NULL);

    strings_add(&argv, program != NULL ? program : workshop->program);
    strings_add_all(&argv, arguments);
    options.environment = strings_array(&environment);
    int error = child_run_confined(child, strings_array(&argv), options,
                                   workshop->folder, &workshop->readable);

    free(program);
    strings_free(&argv);
    strings_free(&environment);
    return error == 0 ? has_started(workshop, child)
                      : workshop_cannot(workshop, "run", "the compiled program",
                                        error);
}

bool workshop_run(struct workshop *workshop, struct child *child,
                  const char *const arguments[], enum scrutiny scrutiny)
{
    return workshop_run_with(
        workshop, child, arguments, scrutiny,
        (struct child_options){.directory = workshop->folder,
                               .timeout_ms = TIMEOUT_MS,
                               .output_limit = MOST_OUTPUT});
}

void workshop_close(struct workshop *workshop)
{
    remove_folder(workshop->folder);
    units_free(workshop);
    headers_free(&workshop->headers);
    strings_free(&workshop->folders);
    strings_free(&workshop->readable);
    strings_free(&workshop->stand_ins);
    text_free(&workshop->warnings);
    free(workshop->program);
    free(workshop->folder);
}
