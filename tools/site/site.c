#include "site.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    TIME_LIMIT_MS = 60000,
    OUTPUT_LIMIT = 1 << 24
};

void report(struct site *site, const char *format, ...)
{
    va_list arguments;

    fputs("site: ", stderr);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    site->problems++;
}

bool load(struct site *site, struct text *text, const char *folder,
          const char *path)
{
    struct text full = {0};

    text_printf(&full, "%s/%s", folder, path);
    int error = text_load(text, full.bytes);

    if (error < 0) {
        report(site, "cannot read %s: %s", full.bytes, strerror(-error));
    }
    text_free(&full);
    return error == 0;
}

bool load_project_text(struct site *site, struct text *text, const char *path)
{
    bool found = load(site, text, site->root, path);

    text_normalize(text);
    return found;
}

/** A failure shows when the file itself is written. */
static void make_folders_for(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}

void save(struct site *site, const struct text *text, const char *folder,
          const char *path)
{
    struct text full = {0};

    text_printf(&full, "%s/%s", folder, path);
    make_folders_for(full.bytes);
    int error = text_save(text, full.bytes);

    if (error < 0) {
        report(site, "cannot write %s: %s", full.bytes, strerror(-error));
    }
    text_free(&full);
}

bool project_has(const struct site *site, const char *path)
{
    struct text full = {0};

    text_printf(&full, "%s/%s", site->root, path);
    bool exists = access(full.bytes, F_OK) == 0;

    text_free(&full);
    return exists;
}

int run_program(const struct site *site, struct child *child,
                const char *const *words)
{
    struct text program = {0};
    struct strings argv = {0};

    text_printf(&program, "%s/%s", site->bin, *words);
    strings_add(&argv, program.bytes);
    while (*++words != NULL) {
        strings_add(&argv, *words + (**words == '"')); /* As weave quotes. */
    }
    int error = child_run(child, (const char *const *)argv.items,
                          (struct child_options){.directory = site->root,
                                                 .input = "/dev/null",
                                                 .timeout_ms = TIME_LIMIT_MS,
                                                 .output_limit = OUTPUT_LIMIT});

    strings_free(&argv);
    text_free(&program);
    return error == 0 && child->end == CHILD_EXITED ? child->code : -1;
}

void replace_all(struct text *text, const char *from, const char *to)
{
    struct text result = {0};
    const char *at = text_string(text);

    for (const char *found; (found = strstr(at, from)) != NULL;) {
        text_append(&result, at, (size_t)(found - at));
        text_add(&result, to);
        at = found + strlen(from);
    }
    text_add(&result, at);
    text_free(text);
    *text = result;
}
