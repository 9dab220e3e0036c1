#ifndef EXERCISE_H
#define EXERCISE_H

#include "pool.h"

/** One page. */
struct page {
    struct job job; /**< Typesets it. */
    bool reported;  /**< For you; false at first. */
    bool cancelled; /**< For you; false at first. */
};

/** Set the first four members and leave the rest zero. */
struct book {
    void (*typeset)(struct job *job); /**< The slow part. */
    /** Prints one page. They are numbered from 0. */
    void (*print)(struct loop *loop, size_t number);
    struct page *pages; /**< Room for the pages. */
    size_t count;       /**< How many there are. */
    size_t next;        /**< For you; 0 at first. */
};

/** Gives every page to the pool. Returns 0 or an error. */
int book_start(struct book *book, struct pool *pool);

#endif
