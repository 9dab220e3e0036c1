/* Ties a sanitizer's report to the text of the learner's own file. */
#include "diagnosis.h"

#include "frames.h"
#include "lines.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/** The learner's topmost frame in the stack that crashed. */
struct own_frame {
    long line;   /* 0 if there is none. */
    bool is_top; /* It crashed there, and not in something that it called. */
};

static struct own_frame find_own_frame(const char *report,
                                       const struct strings *own_files)
{
    struct lines lines = {.rest = report};
    struct own_frame frame = {.is_top = true};
    int stacks = 0;

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        stacks += after_prefix(line, "    #0 ") != NULL;
        if (stacks != 1 || frame.line != 0 ||
            after_prefix(line, "    #") == NULL) {
            continue;
        }
        struct frame each = read_frame(line, own_files);

        if (each.owner == LEARNER && ends_with(each.file, ".c")) {
            frame.line = each.line;
        } else if (strstr(line, " in ") != NULL) {
            frame.is_top = false;
        }
    }
    return frame;
}

/** If `line` says `TYPE *NAME = ...context;`, sets `use` to "NAME->". */
static void find_context_variable(const char *line, struct text *use)
{
    const char *end = strstr(line, "context;");

    while (end != NULL && end > line && *end != '=' && end[-1] != ';') {
        end--;
    }
    if (end == NULL || *end != '=') {
        return;
    }
    while (end > line && end[-1] == ' ') {
        end--;
    }
    const char *start = end;

    while (start > line &&
           (isalnum((unsigned char)start[-1]) || start[-1] == '_')) {
        start--;
    }
    use->length = 0;
    text_printf(use, "%.*s->", (int)(end - start), start);
}

/** Whether the only pointer that `line` follows is the one in `use`. */
static bool follows_only(const char *line, const char *use)
{
    const char *arrow = strstr(line, use);
    size_t length = strlen(use) - strlen("->");

    if (arrow == NULL || strchr(line, '[') != NULL) {
        return false;
    }
    for (const char *from = arrow; (arrow = strstr(arrow, "->")) != NULL;
         arrow++) {
        if (arrow < from + length ||
            strncmp(arrow - length, use, length) != 0) {
            return false;
        }
    }
    return true;
}

/** Whether the crash is of a kind that a pointer to the wrong thing causes. */
static bool is_bad_pointer(const char *report)
{
    return strstr(report, "buffer-") != NULL ||
           strstr(report, "SEGV") != NULL ||
           strstr(report, "member access within") != NULL;
}

void diagnose_source(struct verdict *verdict, const struct child *child,
                     const char *source)
{
    const char *errors = text_string(&child->errors);
    const char *report = errors + length_before_report(errors);
    struct own_frame frame = find_own_frame(report, &verdict->own_files);
    struct lines lines = {.rest = source};
    struct text use = {0};
    bool is_unset = crashed_on_unset_memory(report);
    long number = 0;

    if (strstr(report, "detected memory leaks") != NULL) {
        return; /* Nothing crashed: that stack is where a block was made. */
    }
    for (const char *line; (line = next_line(&lines)) != NULL;) {
        use.length = *line == '}' ? 0 : use.length;
        find_context_variable(line, &use);
        if (++number != frame.line) {
            continue;
        }
        verdict_quote(verdict, is_unset ? "Read by" : "Your line",
                      line + strspn(line, " \t"), 1);
        if (!is_unset && frame.is_top && is_bad_pointer(report) &&
            use.length > 0 && follows_only(line, use.bytes)) {
            verdict_say(verdict, "Note",
                        "that line follows a pointer that came from a context. "
                        "C does not check a void pointer's type, so look at "
                        "what was stored there.");
        }
    }
    if (is_unset) {
        explain_unset_memory(verdict);
    }
    text_free(&use);
}
