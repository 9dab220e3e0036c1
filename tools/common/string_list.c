#include "string_list.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

void strings_take(struct strings *list, char *string)
{
    /* Doubles whenever the count reaches a power of two. */
    if ((list->count & (list->count - 1)) == 0) {
        size_t capacity = 2 * list->count + 2;

        list->items = or_exit(realloc(list->items, capacity * sizeof(char *)));
    }
    list->items[list->count++] = string;
    list->items[list->count] = NULL;
}

void strings_append(struct strings *list, const char *string, size_t length)
{
    strings_take(list, or_exit(strndup(string, length)));
}

void strings_add(struct strings *list, const char *string)
{
    strings_append(list, string, strlen(string));
}

void strings_add_all(struct strings *list, const char *const strings[])
{
    for (; *strings != NULL; strings++) {
        strings_add(list, *strings);
    }
}

const char *const *strings_array(const struct strings *list)
{
    return (const char *const *)list->items;
}

static int compare(const void *one, const void *other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

void strings_sort(struct strings *list)
{
    if (list->count > 0) {
        qsort(list->items, list->count, sizeof(char *), compare);
    }
}

void strings_split(struct strings *list, const char *string,
                   const char *separator)
{
    /* Not strstr(): under AddressSanitizer, each call reads the whole book. */
    for (const char *end = string; *end != '\0';) {
        if (*end == *separator && starts_with(end, separator)) {
            strings_append(list, string, (size_t)(end - string));
            end += strlen(separator);
            string = end;
        } else {
            end++;
        }
    }
    if (*string != '\0') {
        strings_add(list, string);
    }
}

bool strings_contain(const struct strings *list, const char *string)
{
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], string) == 0) {
            return true;
        }
    }
    return false;
}

void strings_list_folder(struct strings *list, const char *folder,
                         const char *prefix)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);

    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;

        if (name[0] != '.' && starts_with(name, prefix)) {
            strings_add(list, name);
        }
        free(entries[i]);
    }
    free(entries);
}

void strings_free(struct strings *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
    *list = (struct strings){0};
}
