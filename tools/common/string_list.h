/** @file
 * A growable list of strings.
 */
#ifndef LOOPBOOK_TOOLS_STRING_LIST_H
#define LOOPBOOK_TOOLS_STRING_LIST_H

#include "text.h"
#include "words.h"

#include <stdbool.h>

/** It owns its strings. Start with `{0}`, end with strings_free(). */
struct strings {
    char **items; /**< Followed by a NULL, once there is any. */
    size_t count; /**< Without that NULL. */
};

/** Adds a copy of the first `length` bytes of `string`. */
void strings_append(struct strings *list, const char *string, size_t length);

/** Adds a copy of `string`. */
void strings_add(struct strings *list, const char *string);

/** Adds a string from malloc(), which the caller gives up. */
void strings_take(struct strings *list, char *string);

/** Adds a copy of each of `strings`, which ends with NULL. */
void strings_add_all(struct strings *list, const char *const strings[]);

/** Adds a copy of each argument. */
#define STRINGS_ADD(list, ...)                                                 \
    strings_add_all(list, (const char *[]){__VA_ARGS__, NULL})

/** Returns the items as child_run() takes them, or NULL if there are none. */
const char *const *strings_array(const struct strings *list);

/** Puts the strings in strcmp()'s order. */
void strings_sort(struct strings *list);

/** Adds each part of `string`. A final `separator` starts no further part. */
void strings_split(struct strings *list, const char *string,
                   const char *separator);

/** Whether the list holds `string`. */
bool strings_contain(const struct strings *list, const char *string);

/** Adds, in order, the names in `folder` that begin with `prefix`. */
void strings_list_folder(struct strings *list, const char *folder,
                         const char *prefix);

/** Frees the strings and leaves the list empty and usable. */
void strings_free(struct strings *list);

#endif
