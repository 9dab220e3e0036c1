#include "headers.h"

#include "digest.h"
#include "lines.h"
#include "places.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const struct header *headers_read(struct headers *headers, const char *path)
{
    struct header *header = headers->first;
    struct stat status;

    while (header != NULL && strcmp(header->path, path) != 0) {
        header = header->next;
    }
    if (header == NULL) {
        header = or_exit(malloc(sizeof *header));
        *header =
            (struct header){.path = format("%s", path), .next = headers->first};
        /* What was a header when it was noted may since have become a pipe. */
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
            text_load(&header->text, path);
        }
        header->digest = digest_text(EMPTY_DIGEST, &header->text);
        headers->first = header;
    }
    return header;
}

uint64_t headers_digest(struct headers *headers, const struct strings *paths)
{
    uint64_t digest = EMPTY_DIGEST;

    for (size_t i = 0; i < paths->count; i++) {
        digest = digest_number(digest,
                               headers_read(headers, paths->items[i])->digest);
    }
    return digest;
}

void headers_free(struct headers *headers)
{
    while (headers->first != NULL) {
        struct header *header = headers->first;

        headers->first = header->next;
        free(header->path);
        text_free(&header->text);
        free(header);
    }
    free(headers->stage);
}

/** It is a rule for make, which escapes a space, a `#` and a `$` in a path. */
void read_dependencies(struct strings *paths, const char *rule)
{
    struct text file = load_clean(rule);
    struct text path = {0};
    const char *at = strchr(text_string(&file), ':');

    while (at != NULL && *++at != '\0') {
        if (*at == ' ' || *at == '\n' || starts_with(at, "\\\n")) {
            if (path.length > 0) {
                strings_add(paths, path.bytes);
            }
            path.length = 0;
        } else {
            at += starts_with(at, "\\ ") || starts_with(at, "\\#") ||
                  starts_with(at, "$$");
            text_append(&path, at, 1);
        }
    }
    text_free(&path);
    text_free(&file);
}

/** In `# 1 "file" 1 3`, 1 or 2 is a change of file, and 3 a system's header. */
void read_system_includes(struct strings *names, const char *preprocessed)
{
    struct text file = load_clean(preprocessed);
    struct lines lines = {.rest = text_string(&file)};
    bool in_system = false;

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        const char *flags = starts_with(line, "# ") ? strrchr(line, '"') : NULL;
        const char *name = after_prefix(line, "#include ");

        if (flags != NULL && strpbrk(flags, "12") != NULL) {
            in_system = strchr(flags, '3') != NULL;
        } else if (name != NULL && *name == '<' && !in_system) {
            strings_append(names, name, strcspn(name, ">") + 1);
        }
    }
    text_free(&file);
}

/** A file has a note for each set of headers that it has met, in a chain. */
static char *next_note(uint64_t *key)
{
    *key = digest_number(*key, 1);
    return cache_path(*key, ".includes");
}

/** A note is the digest of the headers, and then one of them a line. */
static bool read_note(struct includes *includes, struct headers *headers,
                      const char *note)
{
    char *names;
    uint64_t digest = strtoull(note, &names, 16);
    struct lines lines = {.rest = names + (*names == '\n')};

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        char *path = format("%s%s", *line == '/' ? "" : headers->stage, line);

        if (*line == '<') {
            strings_add(&includes->system, line);
        } else {
            strings_add(&includes->paths, path);
        }
        free(path);
    }
    return digest == headers_digest(headers, &includes->paths);
}

bool includes_recall(struct includes *includes, struct headers *headers,
                     uint64_t key)
{
    bool holds = false;

    for (bool found = true; found && !holds;) {
        char *path = next_note(&key);
        struct text note = {0};

        includes_free(includes);
        found = text_load(&note, path) == 0;
        holds = found && read_note(includes, headers, text_string(&note));
        text_free(&note);
        free(path);
    }
    return holds;
}

void includes_note(const struct includes *includes, struct headers *headers,
                   uint64_t key)
{
    struct text note = {0};
    char *path;

    text_printf(&note, "%" PRIx64 "\n",
                headers_digest(headers, &includes->paths));
    for (size_t i = 0; i < includes->paths.count; i++) {
        const char *header = includes->paths.items[i];
        const char *staged = after_prefix(header, headers->stage);

        text_printf(&note, "%s\n", staged != NULL ? staged : header);
    }
    for (size_t i = 0; i < includes->system.count; i++) {
        text_printf(&note, "%s\n", includes->system.items[i]);
    }
    while (exists(path = next_note(&key))) {
        free(path);
    }
    text_save(&note, path);
    text_free(&note);
    free(path);
}

void includes_free(struct includes *includes)
{
    strings_free(&includes->paths);
    strings_free(&includes->system);
}
