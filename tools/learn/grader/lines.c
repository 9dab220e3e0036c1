#include "lines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *next_line(struct lines *lines)
{
    size_t length = strcspn(lines->rest, "\n");

    if (*lines->rest == '\0') {
        text_free(&lines->line);
        return NULL;
    }
    lines->line.length = 0;
    text_append(&lines->line, lines->rest, length);
    lines->rest += length + (lines->rest[length] == '\n');
    return lines->line.bytes;
}

char *field_of(const char *lines, const char *key)
{
    const char *value = "";

    while (*lines != '\0') {
        const char *rest = after_prefix(lines, key);

        value = rest != NULL ? rest : value;
        lines += strcspn(lines, "\n");
        lines += *lines == '\n';
    }
    return or_exit(strndup(value, strcspn(value, "\n")));
}

void add_indented(struct text *text, const char *source)
{
    struct lines lines = {.rest = source};

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        text_printf(text, "%s%s\n", *line != '\0' ? "    " : "", line);
    }
}

char *vformat(const char *pattern, va_list arguments)
{
    va_list copy;

    va_copy(copy, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, pattern, copy) + 1;
    va_end(copy);

    char *string = or_exit(malloc(size));

    vsnprintf(string, size, pattern, arguments);
    return string;
}

char *format(const char *pattern, ...)
{
    va_list arguments;

    va_start(arguments, pattern);
    char *string = vformat(pattern, arguments);
    va_end(arguments);
    return string;
}
