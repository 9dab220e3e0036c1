/** @file
 * An intrusive list: the links live inside the things that are listed, so
 * joining and leaving take no memory and cannot fail.
 */
#ifndef LOOPBOOK_LIST_H
#define LOOPBOOK_LIST_H

#include <stdbool.h>
#include <stddef.h>

/** Embed one in whatever is to be listed. All zeros means "in no list". */
struct link {
    struct link *previous; /**< The link before, or the list's head. */
    struct link *next;     /**< The link after, or the list's head. */
};

/** A circle of links. Its head is one of them, so no end is a special case. */
struct list {
    struct link head; /**< Comes before the first link and after the last. */
};

/** Makes a list empty. It must not move afterwards. */
static inline void list_init(struct list *list)
{
    list->head.previous = &list->head;
    list->head.next = &list->head;
}

/** Whether the list has no links. */
static inline bool list_is_empty(const struct list *list)
{
    return list->head.next == &list->head;
}

/** Returns the first link, or NULL. */
static inline struct link *list_first(const struct list *list)
{
    return list_is_empty(list) ? NULL : list->head.next;
}

/** Whether a link is in some list. */
static inline bool link_is_listed(const struct link *link)
{
    return link->next != NULL;
}

/** Puts a link that is in no list after one that is. */
static inline void link_insert_after(struct link *previous, struct link *link)
{
    link->previous = previous;
    link->next = previous->next;
    previous->next->previous = link;
    previous->next = link;
}

/** Takes a link out of whichever list it is in, if any. */
static inline void link_remove(struct link *link)
{
    if (link_is_listed(link)) {
        link->previous->next = link->next;
        link->next->previous = link->previous;
        *link = (struct link){0};
    }
}

/** Adds a link at the back. */
static inline void list_append(struct list *list, struct link *link)
{
    link_insert_after(list->head.previous, link);
}

/** Adds a link at the front. */
static inline void list_prepend(struct list *list, struct link *link)
{
    link_insert_after(&list->head, link);
}

/** Removes and returns the first link, or returns NULL. */
static inline struct link *list_shift(struct list *list)
{
    struct link *first = list->head.next;

    if (first == &list->head) {
        return NULL;
    }
    list->head.next = first->next;
    first->next->previous = &list->head;
    *first = (struct link){0};
    return first;
}

/** Moves every link of `from` to `to`, which needs no list_init() first. */
static inline void list_move(struct list *from, struct list *to)
{
    list_init(to);
    if (!list_is_empty(from)) {
        to->head = from->head;
        to->head.next->previous = &to->head;
        to->head.previous->next = &to->head;
        list_init(from);
    }
}

#endif
