#include "page.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool complain(struct page *page, const char *format, ...)
{
    va_list arguments;

    fprintf(stderr, "%s:%zu: ", page->path, page->line + 1);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    page->problems++;
    return false;
}

bool load_project_file(struct page *page, struct text *text, const char *path)
{
    struct text full = {0};

    text_printf(&full, "%s/%s", page->root, path);
    int error = text_load(text, full.bytes);

    text_free(&full);
    text_normalize(text);
    return error == 0 ||
           complain(page, "cannot read %s: %s", path, strerror(-error));
}

void add_link(const struct page *page, struct text *text, const char *label,
              const char *path)
{
    const char *below_root = page->folder.bytes + strlen(page->root);

    text_printf(text, "[%s](", label);
    for (const char *at = below_root; *at != '\0'; at++) {
        text_add(text, *at == '/' ? "../" : "");
    }
    text_printf(text, "%s)", path);
}
