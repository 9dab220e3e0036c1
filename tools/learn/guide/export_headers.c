#include "export_headers.h"

#include "lines.h"
#include "symbols.h"
#include "toolchain.h"
#include "units.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/** Returns the exported name of the header at `path`, or NULL. */
static const char *name_of(const struct exported_headers *headers,
                           const char *path)
{
    for (size_t i = 0; i < headers->paths.count; i++) {
        if (is_same_file(headers->paths.items[i], path)) {
            return headers->names.items[i];
        }
    }
    return NULL;
}

/** It must not take another file's name, nor be compiled by itself. */
static void add_header(struct exported_headers *headers, const char *path,
                       const char *folder)
{
    const char *own = file_name(path);
    const char *suffix = ends_with(own, ".c") ? ".h" : "";
    char *place = format("%s/%s%s", folder, own, suffix);

    for (int number = 2;
         exists(place) || strings_contain(&headers->names, file_name(place));
         number++) {
        free(place);
        place = format("%s/%d-%s%s", folder, number, own, suffix);
    }
    strings_add(&headers->paths, path);
    strings_add(&headers->names, file_name(place));
    free(place);
}

/** As the compiler would, it looks beside the file, then beside the step. */
static const char *name_for(const struct exported_headers *headers,
                            const char *spelt, const char *const places[2])
{
    const char *name = NULL;

    for (int i = 0; i < 2 && name == NULL; i++) {
        char *folder = folder_of(places[i], 1);
        char *path = format("%s/%s", folder, spelt);

        name = name_of(headers, *spelt == '/' ? spelt : path);
        free(path);
        free(folder);
    }
    return name;
}

/** Copies the first of `places`, with each header's path made its new name. */
static int copy_renaming(const struct exported_headers *headers,
                         const char *const places[2], const char *folder,
                         const char *name)
{
    char *path = format("%s/%s", folder, name);
    struct text source = {0};
    struct text copy = {0};
    int error = text_load(&source, places[0]);
    bool in_directive = false;

    for (const char *at = text_string(&source); *at != '\0';) {
        const char *end = skip_token(at);
        int length = (int)(end - at);
        char *spelt = in_directive && *at == '"' && length > 2
                          ? format("%.*s", length - 2, at + 1)
                          : NULL;
        const char *renamed = spelt ? name_for(headers, spelt, places) : NULL;

        if (renamed != NULL) {
            text_printf(&copy, "\"%s\"", renamed);
        } else {
            text_append(&copy, at, (size_t)length);
        }
        in_directive = *at == '#' || (in_directive && *at != '\n');
        at = end;
        free(spelt);
    }
    error = error < 0 ? error : text_save(&copy, path);
    text_free(&copy);
    text_free(&source);
    free(path);
    return error;
}

/** Copies the forwarding headers that an answer of an older release uses. */
static int copy_former(const struct strings *included, const char *folder)
{
    int error = 0;

    for (size_t i = 0; i < included->count && error == 0; i++) {
        const char *name = after_prefix(included->items[i], FORMER_HEADERS "/");

        if (name != NULL) {
            char *path = format("%s/%s", folder, name);

            error = save_copy(included->items[i], path);
            free(path);
        }
    }
    return error;
}

int export_piece(struct exported_headers *headers, const struct piece *piece,
                 const char *folder)
{
    const struct exercise *step = piece->step;
    size_t first_new = headers->paths.count;
    struct verdict verdict = {0};
    struct workshop workshop;
    bool is_open = workshop_open(&workshop, step->stage, &verdict);

    add_learners_file(&workshop, step, text_string(&piece->source));
    int error = is_open && units_compile(&workshop) ? 0 : -EIO;

    fputs(text_string(&verdict.body), stderr);
    if (error == 0) {
        error = copy_former(&workshop.units[0].includes.paths, folder);
    }
    for (size_t i = 1; i < verdict.own_files.count; i++) {
        if (name_of(headers, verdict.own_files.items[i]) == NULL) {
            add_header(headers, verdict.own_files.items[i], folder);
        }
    }
    for (size_t i = first_new; i < headers->paths.count && error == 0; i++) {
        error = copy_renaming(
            headers, (const char *[]){headers->paths.items[i], step->path},
            folder, headers->names.items[i]);
    }
    if (error == 0) {
        error = copy_renaming(headers, (const char *[]){step->path, step->path},
                              folder, step->file);
    }
    workshop_close(&workshop);
    verdict_free(&verdict);
    return error;
}
