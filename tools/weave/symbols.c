#include "symbols.h"

#include "string_list.h"

#include <ctype.h>
#include <string.h>

/** One top-level construct, from its comment to the end of its last line. */
struct item {
    const char *start; /**< Its first character. */
    const char *code;  /**< Its first token. */
    const char *end;   /**< Just after its last line. */
    bool has_body;     /**< Whether it holds braces. */
};

static bool is_word(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static bool is_comment(const char *at)
{
    return starts_with(at, "/*") || starts_with(at, "//");
}

static const char *skip_string(const char *at)
{
    char quote = *at++;

    while (*at != '\0' && *at != quote) {
        at += at[0] == '\\' && at[1] != '\0' ? 2 : 1;
    }
    return at + (*at != '\0');
}

/** Steps over a comment, a string, a word or one other character. */
static const char *skip_token(const char *at)
{
    if (starts_with(at, "/*")) {
        const char *close = strstr(at + 2, "*/");

        return close != NULL ? close + 2 : at + strlen(at);
    }
    if (starts_with(at, "//")) {
        return at + strcspn(at, "\n");
    }
    if (*at == '"' || *at == '\'' || *at == '`') {
        return skip_string(at);
    }
    if (!is_word(*at)) {
        return at + (starts_with(at, "\\\n") ? 2 : *at != '\0');
    }
    while (is_word(*at)) {
        at++;
    }
    return at;
}

static const char *next_token(const char *at)
{
    do {
        at = skip_token(at);
    } while (isspace((unsigned char)*at) || is_comment(at));
    return at;
}

static int depth_change(char character)
{
    return (character == '{' || character == '(' || character == '[') -
           (character == '}' || character == ')' || character == ']');
}

/** A blank line ends an item too, so a comment above one belongs to nothing. */
static bool ends_item(const struct item *item, const char *newline, char last)
{
    return newline[1] == '\n' || last == ';' || last == '}' ||
           (item->code != NULL && *item->code == '#');
}

static struct item read_item(const char *at)
{
    struct item item = {.start = at + strspn(at, "\n")};
    int depth = 0;
    char last = '\0';

    for (at = item.start; *at != '\0'; at = skip_token(at)) {
        if (*at == '\n' && depth <= 0 && ends_item(&item, at, last)) {
            at++;
            break;
        }
        if (!isspace((unsigned char)*at) && !is_comment(at)) {
            item.code = item.code != NULL ? item.code : at;
            item.has_body |= *at == '{';
            depth += depth_change(*at);
            last = *at;
        }
    }
    item.end = at;
    return item;
}

static bool token_is(const char *token, const char *word)
{
    return starts_with(token, word) && !is_word(token[strlen(word)]);
}

/** Whether a word outside all brackets is being declared, not used. */
static bool is_declared(const char *token)
{
    const char *next = next_token(token);

    return *next != '\0' && strchr("({[=;", *next) && !starts_with(next, "(*");
}

static bool declares(const struct item *item, const char *name)
{
    const char *at = item->code;
    bool is_enum = token_is(at, "enum") && *next_token(next_token(at)) != '*';
    int depth = 0;

    if (*at == '#') {
        at = next_token(at);
        return token_is(at, "define") && token_is(next_token(at), name);
    }
    for (; at < item->end && (*at != '=' || depth > 0); at = next_token(at)) {
        bool is_pointer = depth == 0 && starts_with(at, "(*");

        if (is_pointer ? token_is(at + 2, name)
                       : token_is(at, name) &&
                             (depth == 0 ? is_declared(at) : is_enum)) {
            return true;
        }
        is_enum &= *at != '(' || depth > 0; /* A function that returns one. */
        depth += depth_change(*at);
    }
    return false;
}

static bool cut_items(struct text *listing, const char *source,
                      const char *name, bool has_body)
{
    bool found = false;

    while (*source != '\0') {
        struct item item = read_item(source);

        if (item.code != NULL && item.has_body == has_body &&
            declares(&item, name)) {
            text_add(listing, listing->length > 0 ? "\n" : "");
            text_append(listing, item.start, (size_t)(item.end - item.start));
            text_add(listing, item.end[-1] != '\n' ? "\n" : "");
            found = true;
        }
        source = item.end;
    }
    return found;
}

bool cut_symbol(struct text *listing, const char *source, const char *name)
{
    return cut_items(listing, source, name, true) ||
           cut_items(listing, source, name, false);
}
