#include "own_loop.h"

#include "lines.h"
#include "toolchain.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static size_t index_of(const struct own_loop *loop, const struct exercise *step)
{
    size_t i = 0;

    while (i < loop->count && loop->pieces[i].step != step) {
        i++;
    }
    return i;
}

struct piece *own_loop_put(struct own_loop *loop, const struct exercise *step,
                           const char *source)
{
    size_t i = index_of(loop, step);

    if (i < loop->count) {
        text_free(&loop->pieces[i].source);
    } else {
        loop->pieces = or_exit(
            realloc(loop->pieces, ++loop->count * sizeof *loop->pieces));
    }
    loop->pieces[i] = (struct piece){.step = step};
    text_add(&loop->pieces[i].source, source);
    return &loop->pieces[i];
}

struct own_loop own_loop_copy(const struct own_loop *loop)
{
    struct own_loop copy = {0};

    for (size_t i = 0; i < loop->count; i++) {
        const struct piece *piece = &loop->pieces[i];

        own_loop_put(&copy, piece->step, piece->source.bytes)->has_passed =
            piece->has_passed;
    }
    return copy;
}

bool own_loop_has(const struct own_loop *loop, const struct exercise *step)
{
    return index_of(loop, step) < loop->count;
}

struct strings list_stages(void)
{
    struct strings paths = {0};
    struct strings names = {0};

    /* Chapter 0 is one file, outside the layers. */
    find_paths(&paths, PROJECT_FOLDER "/chapters", "[0-9][0-9]-*");
    for (size_t i = 0; i < paths.count; i++) {
        if (!starts_with(file_name(paths.items[i]), "00-")) {
            strings_add(&names, file_name(paths.items[i]));
        }
    }
    strings_free(&paths);
    return names;
}

bool is_on_stage(const struct exercise *step, const char *stage)
{
    char *staged = stage_path(stage, step->file);
    bool same = is_same_file(staged, step->solution);

    free(staged);
    return same;
}

bool runs_on(const struct piece *piece, const char *stage)
{
    return !piece->is_left_out && is_on_stage(piece->step, stage);
}

void list_own_files(struct strings *names, const struct own_loop *loop,
                    const char *stage)
{
    for (size_t i = 0; i < loop->count; i++) {
        if (runs_on(&loop->pieces[i], stage)) {
            strings_add(names, loop->pieces[i].step->file);
        }
    }
}

struct text own_backend_chooser(const struct own_loop *loop, const char *stage)
{
    struct strings files = {0};
    struct text source = {0};

    list_own_files(&files, loop, stage);
    if (strings_contain(&files, "backend_poll.c")) {
        char *path = stage_path(stage, BACKEND_CHOOSER);

        text_add(
            &source,
            "/* This loop waits with your backend_poll.c, even on Linux. */\n"
            "#undef LOOPBOOK_PORTABLE\n#define LOOPBOOK_PORTABLE\n\n");
        text_load(&source, path);
        free(path);
    }
    strings_free(&files);
    return source;
}

/** Chapter 0's file is no part of any stage, but its twins call it. */
static bool is_linked(const struct piece *piece, const char *stage)
{
    return runs_on(piece, stage) ||
           (stands_alone(piece->step) && strcmp(stage, FINAL_STAGE) == 0);
}

/** The linker takes a file from the library only for a name that it lacks. */
static bool build(const struct own_loop *loop, struct workshop *workshop,
                  const char *stage, const char *const archives[])
{
    struct text chooser = own_backend_chooser(loop, stage);

    add_library(workshop);
    if (chooser.length > 0) {
        units_add(workshop, DRIVER, BACKEND_CHOOSER, chooser.bytes);
    }
    for (size_t i = 0; i < loop->count; i++) {
        const struct piece *piece = &loop->pieces[i];

        if (is_linked(piece, stage)) {
            add_learners_file(workshop, piece->step,
                              text_string(&piece->source));
        }
    }
    text_free(&chooser);
    bool built = units_compile(workshop);

    for (size_t i = 0; i < loop->count && built; i++) {
        const struct piece *piece = &loop->pieces[i];

        built = piece->has_passed || !is_linked(piece, stage) ||
                check_names(workshop, piece->step);
    }
    return built && units_link(workshop, archives);
}

bool own_loop_build(const struct own_loop *loop, struct workshop *workshop,
                    const char *stage)
{
    return build(loop, workshop, stage, (const char *[]){NULL});
}

bool own_loop_build_explain(const struct own_loop *loop,
                            struct workshop *workshop)
{
    const char *archives[] = {EXPLAIN_ARCHIVE, COMMON_ARCHIVE, NULL};

    return (exists(EXPLAIN_ARCHIVE) ||
            workshop_cannot(workshop, "run JavaScript before a build has made",
                            EXPLAIN_ARCHIVE, -errno)) &&
           build(loop, workshop, FINAL_STAGE, archives);
}

void own_loop_free(struct own_loop *loop)
{
    for (size_t i = 0; i < loop->count; i++) {
        text_free(&loop->pieces[i].source);
    }
    free(loop->pieces);
}
