#include "breakdown.h"

#include "diagnosis.h"
#include "lines.h"
#include "places.h"
#include "toolchain.h"
#include "units.h"

#include <stdlib.h>
#include <string.h>

enum {
    BACKSTOP_MS = 15000, /* For a program that defeats its watchdog. */
    MOST_OUTPUT = 64 << 20
};

void add_watchdog(struct workshop *workshop, enum patience patience)
{
    static const char path[] = CHECKER_FOLDER "/own_loop/watchdog.c";
    static const int work_ms[] = {
        [HASTY] = 250, [PATIENT] = 1000, [TIRELESS] = 8000};
    struct text source = {0};

    text_printf(&source, "#define WORK_MS %d\n#define WAIT_MS %d\n",
                work_ms[patience], patience == HASTY ? 300 : 4000);
    text_load(&source, path);
    units_add(workshop, HARNESS, path, source.bytes);
    units_add_file(workshop, HARNESS, CHECKER_FOLDER "/time_limits.c");
    text_free(&source);
}

bool run_watched(struct workshop *workshop, struct child *child,
                 const char *const arguments[], enum scrutiny scrutiny,
                 struct child_options options)
{
    options.directory =
        options.directory ? options.directory : workshop->folder;
    options.timeout_ms = BACKSTOP_MS;
    options.output_limit = MOST_OUTPUT;
    return workshop_run_with(workshop, child, arguments, scrutiny, options);
}

/** Returns the watchdog's line, or NULL. */
static const char *bark_of(const struct child *child)
{
    return child_succeeded(child)
               ? NULL
               : strstr(text_string(&child->errors), "Watchdog: w");
}

bool has_hung(const struct child *child)
{
    return child->end == CHILD_TIMED_OUT || child->end == CHILD_FLOODED ||
           bark_of(child) != NULL;
}

static const char *describe_hang(const struct child *child)
{
    const char *bark = bark_of(child);

    if (child->end == CHILD_FLOODED) {
        return "a flood of output: it kept printing, and was stopped";
    }
    return bark != NULL && starts_with(bark, "Watchdog: work")
               ? "a hang: it kept running and never ended, so it was stopped"
               : "a hang: it waited for something that never came, so it was "
                 "stopped";
}

bool explain_breakdown(struct verdict *verdict, const struct child *child)
{
    const char *errors = text_string(&child->errors);

    if (has_hung(child)) {
        verdict_say(verdict, "Problem", describe_hang(child));
    } else if (child->end == CHILD_SIGNALLED ||
               (child->code != 0 && (strstr(errors, "Sanitizer:") ||
                                     strstr(errors, ": runtime error: ")))) {
        diagnose(verdict, child, "");
    } else {
        return false;
    }
    return true;
}

size_t length_before_breakdown(const struct child *child)
{
    const char *errors = text_string(&child->errors);
    const char *bark = bark_of(child);

    return bark != NULL ? (size_t)(bark - errors)
                        : length_before_report(errors);
}
