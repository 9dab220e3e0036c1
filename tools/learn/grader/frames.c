#include "frames.h"

#include "lines.h"
#include "places.h"
#include "toolchain.h"

#include <stdlib.h>
#include <string.h>

static enum owner owner_of(const char *path, const struct strings *own_files)
{
    const char *name = file_name(path);

    if (is_among(name, "harness.c leak_counter.c time_limits.c")) {
        return NOBODY;
    }
    if (is_among(name, "checker.c exercise.h") || strstr(path, "/witnesses/") ||
        is_within(path, CHECKER_FOLDER)) {
        return CHECKER;
    }
    if (name == path) {
        for (size_t i = 0; i < own_files->count; i++) {
            if (strcmp(file_name(own_files->items[i]), name) == 0) {
                return LEARNER;
            }
        }
        return BOOK;
    }
    if (is_within(path, PROJECT_FOLDER "/chapters") ||
        is_within(path, PROJECT_FOLDER "/tools")) {
        return BOOK;
    }
    return strstr(path, "exercises/") != NULL ? LEARNER : NOBODY;
}

struct frame read_frame(const char *line, const struct strings *own_files)
{
    const char *function = strstr(line, " in ");
    const char *place = function != NULL ? strchr(function + 4, ' ') : NULL;
    const char *colon = place != NULL ? strchr(file_name(place), ':') : NULL;
    struct frame frame = {.owner = NOBODY};

    /* A name that begins with _ is the system's, or a stand-in's. */
    if (!starts_with(line, "    #") || colon == NULL || function[4] == '_') {
        return frame;
    }
    char *path = format("%.*s", (int)(colon - place - 1), place + 1);

    function += strlen(" in ");
    if (ends_with(path, ".c") || ends_with(path, ".h")) {
        frame.owner = owner_of(path, own_files);
        frame.line = strtol(colon + 1, NULL, 10);
        snprintf(frame.function, sizeof frame.function, "%.*s",
                 (int)(place - function), function);
        snprintf(frame.file, sizeof frame.file, "%s", file_name(path));
    }
    free(path);
    return frame;
}

char *describe_frame(const struct frame *frame)
{
    return format("%s(), %s:%ld (%s)", frame->function, frame->file,
                  frame->line,
                  frame->owner == LEARNER   ? "yours"
                  : frame->owner == CHECKER ? "the checker's"
                                            : "the book's");
}
