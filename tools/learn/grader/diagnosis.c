#include "diagnosis.h"

#include "frames.h"
#include "lines.h"
#include "places.h"

#include <stdlib.h>
#include <string.h>

enum {
    FRAMES_SHOWN = 3
};

/** Words to look for, and what they mean. */
struct meaning {
    const char *sign;
    const char *plain;
};

static const struct meaning causes[] = {
    {"heap-use-after-free", "a crash: memory was used after it was freed"},
    {"double-free", "a crash: the same memory was freed twice"},
    {"not malloc()-ed", "a crash: free() was given memory that did not come "
                        "from malloc()"},
    {"stack-use-after-", "a crash: a local variable was used after its "
                         "function or block had ended"},
    {"buffer-overflow", "a crash: a read or write went out of bounds"},
    {"buffer-underflow", "a crash: a read or write went out of bounds"},
    {"stack-overflow", "a crash: the stack overflowed, from calls nested too "
                       "deep"},
    {"detected memory leaks", "a leak: memory was allocated and never freed"},
    {"LeakCounter:", "a leak: memory was allocated and never freed"},
    {"rss limit exhausted", "a runaway: it used more than 1 GB of memory"},
    {"Sanitizer: SEGV", "a crash: a null or wild pointer was followed"},
    {"Sanitizer: ABRT", "a crash: abort() was called, or an assertion failed"},
    {"Sanitizer", "a crash: the sanitizer found a memory error"},
    {NULL, NULL}};

/* By the harness's word for the limit that was reached. */
static const struct meaning limits[] = {
    {"output", "a flood of output: it kept printing, and was stopped"},
    {"turns",
     "an endless loop: the event loop was still turning after 20,000 turns"},
    {"work", "an endless loop, or very slow code: it was stopped after a "
             "second of work"},
    {"nothing", "an endless wait: poll slept with no timeout and no descriptor "
                "to watch, so nothing could wake it"},
    {"watchers", "an endless wait: poll slept with no timeout, and no "
                 "descriptor that it watched became ready"},
    {"call", "an endless wait: a call blocked, and never returned"},
    {NULL, NULL}};

/* The headings of a report's stacks. The first stack needs none. */
static const struct meaning stacks[] = {
    {"freed by thread", "Freed"},     {"allocated by thread", "Allocated"},
    {"allocated from:", "Allocated"}, {"is located in stack", "Declared"},
    {"created by", "Thread"},         {NULL, NULL}};

static const char *look_up(const struct meaning *meanings, const char *text)
{
    while (meanings->sign != NULL && strstr(text, meanings->sign) == NULL) {
        meanings++;
    }
    return meanings->plain;
}

/**
 * Shows `from_any_file` frames from the top of the stack that crashed, and any
 * in the learner's own file. Where other files declared, allocated or freed is
 * a false trail, unless a block was too small. Returns how many it showed.
 */
static int add_stacks(struct verdict *verdict, const char *report,
                      int from_any_file)
{
    bool is_overflow = strstr(report, "heap-buffer-overflow") != NULL;
    struct lines lines = {.rest = report};
    const char *label = "Where";
    int in_stack = 0;
    int in_all = 0;
    bool has_own_frame = false;

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        struct frame frame = read_frame(line, &verdict->own_files);

        if (look_up(stacks, line) != NULL) {
            label = look_up(stacks, line);
            from_any_file = is_overflow;
            in_stack = 0;
        } else if (frame.owner != NOBODY && in_all < 3 * FRAMES_SHOWN &&
                   (in_stack < from_any_file || frame.owner == LEARNER)) {
            char *words = describe_frame(&frame);

            verdict_say(verdict, in_stack++ == 0 ? label : "", words);
            in_all++;
            has_own_frame |= frame.owner == LEARNER;
            free(words);
        }
    }
    if (in_all > 0 && !has_own_frame) {
        verdict_say(verdict, "Note",
                    "none of these lines is yours. They met something that "
                    "your code did earlier, or left undone.");
    }
    return in_all;
}

/** From "is located 0 bytes after 8-byte region", or an older wording. */
static void add_block(struct verdict *verdict, const char *report)
{
    const char *end = strstr(report, "-byte region");
    const char *start = end;

    if (end == NULL || strstr(report, "heap-buffer-overflow") == NULL) {
        return;
    }
    while (start > report && start[-1] != ' ') {
        start--;
    }
    unsigned long size = strtoul(start, NULL, 10);
    bool is_before = strstr(report, " bytes before ") != NULL ||
                     strstr(report, " to the left of ") != NULL;

    verdict_printf(
        verdict, "The block", "it is only %lu byte%s long, and this went %s.%s",
        size, size == 1 ? "" : "s",
        is_before ? "before its start" : "past its end",
        size == sizeof(void *) ? " That is the size of a pointer: `sizeof p` "
                                 "measures p, and `sizeof *p` what p points to."
                               : "");
}

static const char *line_start(const char *text, const char *within)
{
    while (within > text && within[-1] != '\n') {
        within--;
    }
    return within;
}

size_t length_before_report(const char *errors)
{
    static const char *const openings[] = {
        "==========", "Sanitizer",
        ": runtime error: ", "ERROR: LeakCounter:", NULL};
    size_t length = strlen(errors);

    for (const char *const *each = openings; *each != NULL; each++) {
        const char *found = strstr(errors, *each);

        if (found != NULL && found < errors + length) {
            length = (size_t)(line_start(errors, found) - errors);
        }
    }
    return length;
}

static bool explain_undefined(struct verdict *verdict, const char *report)
{
    const char *sign = strstr(report, ": runtime error: ");

    if (sign == NULL) {
        return false;
    }
    const char *what = sign + strlen(": runtime error: ");
    char *where = format("%.*s", (int)(sign - report), report);

    verdict_printf(verdict, "Problem",
                   "a crash, from undefined behaviour: %.*s",
                   (int)strcspn(what, "\n"), what);
    if (after_prefix(what, "applying non-zero offset") != NULL) {
        verdict_say(verdict, "Note",
                    "that is arithmetic on NULL, as when CONTAINER_OF is given "
                    "the first link of an empty list, or the `next` of a link "
                    "that has left its list.");
    }
    if (add_stacks(verdict, report, FRAMES_SHOWN) == 0) {
        verdict_say(verdict, "Where", file_name(where));
    }
    free(where);
    return true;
}

static const char *limit_reached(const struct child *child, const char *runaway)
{
    if (child->end == CHILD_FLOODED) {
        return look_up(limits, "output");
    }
    if (child->end == CHILD_TIMED_OUT && *runaway == '\0') {
        return "it had not finished after half a minute, and was stopped";
    }
    return look_up(limits, runaway);
}

/** The counter that stands in for LeakSanitizer has a place, and no stack. */
static void add_counted_leak(struct verdict *verdict, const char *report)
{
    char *leak = field_of(report, "ERROR: LeakCounter: ");

    if (*leak != '\0') {
        verdict_say(verdict, "Allocated", leak);
    }
    free(leak);
}

void diagnose(struct verdict *verdict, const struct child *child,
              const char *runaway)
{
    const char *errors = text_string(&child->errors);
    const char *report = errors + length_before_report(errors);
    const char *limit = limit_reached(child, runaway);
    const char *cause = limit != NULL ? limit : look_up(causes, report);

    if (limit == NULL && crashed_on_unset_memory(report)) {
        verdict_say(verdict, "Problem",
                    "a crash: it seems that memory was read before it was set");
        add_stacks(verdict, report, FRAMES_SHOWN);
        return;
    }
    if (limit == NULL && explain_undefined(verdict, report)) {
        return;
    }
    if (cause != NULL) {
        verdict_say(verdict, "Problem", cause);
        /* A limit falls on any line at all: only the learner's mean much. */
        add_stacks(verdict, report, limit != NULL ? 0 : FRAMES_SHOWN);
        add_block(verdict, report);
        add_counted_leak(verdict, report);
    } else if (child->end == CHILD_SIGNALLED) {
        verdict_printf(verdict, "Problem", "a crash: %s",
                       strsignal(child->code));
    } else {
        verdict_printf(verdict, "Problem",
                       "it called exit(%d) before the checks were over",
                       child->code);
    }
}
