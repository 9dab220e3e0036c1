#include "git.h"

#include "child.h"

#include <string.h>

static void split(struct strings *fields, const struct text *output)
{
    const char *bytes = text_string(output);

    if (strlen(bytes) == output->length) {
        strings_split(fields, bytes, "\n");
        return;
    }
    for (size_t at = 0; at < output->length; at += strlen(bytes + at) + 1) {
        strings_add(fields, bytes + at);
    }
}

bool run_git(struct git_options options, const char *const argv[])
{
    const char *index[] = {"GIT_INDEX_FILE", options.index, NULL};
    struct child child;
    int error = child_run(
        &child, argv,
        (struct child_options){.input = options.input,
                               .environment = options.index ? index : NULL});
    bool succeeded = error == 0 && child_succeeded(&child);

    if (options.fields != NULL) {
        split(options.fields, &child.output);
    }
    if (!succeeded && !options.may_fail) {
        fputs(text_string(&child.errors), stderr);
        if (error < 0 || child.end == CHILD_SIGNALLED) {
            fprintf(stderr, "git: %s\n",
                    error < 0 ? strerror(-error) : strsignal(child.code));
        }
    }
    child_free(&child);
    return succeeded;
}
