#include "markup.h"

#include <string.h>

void add_escaped_bytes(struct text *html, const char *bytes, size_t length)
{
    static const char special[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};

    for (size_t i = 0; i < length; i++) {
        const char *found = memchr(special, bytes[i], sizeof special - 1);

        if (found != NULL) {
            text_add(html, entities[found - special]);
        } else {
            text_append(html, &bytes[i], 1);
        }
    }
}

void add_escaped(struct text *html, const char *string)
{
    add_escaped_bytes(html, string, strlen(string));
}

void add_json_string(struct text *json, const char *before, const char *string)
{
    text_printf(json, "%s\"", before);
    for (; *string != '\0'; string++) {
        if (*string == '"' || *string == '\\') {
            text_printf(json, "\\%c", *string);
        } else if ((unsigned char)*string < ' ' || *string == '<') {
            text_printf(json, "\\u%04x", *string);
        } else {
            text_append(json, string, 1);
        }
    }
    text_add(json, "\"");
}
