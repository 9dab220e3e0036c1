/** @file
 * Shared objects, such as promises, and the values that may hold them: just
 * enough of JavaScript's to get by.
 *
 * Objects are reference counted. Whatever you make or are given is borrowed
 * ("on loan") until your callback returns, even if that callback calls a task.
 * To hold it for longer, keep it, and release it when you are done.
 */
#ifndef LOOPBOOK_OBJECTS_H
#define LOOPBOOK_OBJECTS_H

#include "list.h"

#include <stdint.h>

struct scope;

/** All the objects of one runtime. */
struct objects {
    struct list on_loan; /**< Made by tasks, since their loans last ended. */
    struct list kept;    /**< Older, and still referred to. */
    struct list doomed;  /**< Referred to no more, and about to be freed. */
    bool freeing;        /**< Whether `doomed` is being worked through. */
    /** Made by a callback of the loop itself, which may outlast a drain. */
    struct list on_outer_loan;
    const struct scope *scope; /**< Tells who is running. May be NULL. */
    size_t spare_size;    /**< The size of object whose memory is used again. */
    size_t made;          /**< How many of that size have been made. */
    struct link *spares;  /**< Memory for more, chained by `next`. */
    struct link *batches; /**< The allocations that it lies in, likewise. */
};

/** The first member of every shared object. */
struct object {
    struct link link;      /**< Its place in one of the owner's lists. */
    struct objects *owner; /**< The runtime's objects. */
    unsigned references;   /**< How many keep it; a loan counts as one. */
    bool from_spares; /**< Whether its memory goes back among the spares. */
    /** Releases or frees what it holds, and does nothing else. May be NULL. */
    void (*finalize)(struct object *object);
};

/** Sets up an empty set of objects. */
void objects_init(struct objects *objects);

/** Finalizes and frees every object that is left, cycles included. */
void objects_destroy(struct objects *objects);

/** Returns `size` zeroed bytes that begin with an object on loan, or NULL. */
void *object_new(struct objects *objects, size_t size,
                 void (*finalize)(struct object *object));

/** Adds a reference. NULL is ignored. */
static inline void object_keep(struct object *object)
{
    if (object != NULL) {
        object->references++;
    }
}

/** Gives up a reference; the last one frees the object. NULL is ignored. */
void object_release(struct object *object);

/** Ends the loans of tasks. Only for when none is running. */
void objects_end_loans(struct objects *objects);

/** Ends the loans of a callback of the loop, which has just returned. */
void objects_end_outer_loans(struct objects *objects);

/** Which member of a value is in use. */
enum value_kind {
    VALUE_UNDEFINED, /**< None. */
    VALUE_NUMBER,    /**< `number`. */
    VALUE_TEXT,      /**< `text`. */
    VALUE_ERROR,     /**< `text`, such as "TypeError: ...". */
    VALUE_POINTER,   /**< `pointer`, which means what the program likes. */
    VALUE_THENABLE,  /**< `thenable`. */
    VALUE_PROMISE,   /**< `promise`. */
    VALUE_LIST,      /**< `list`: an array. */
    VALUE_ERROR_LIST /**< `list`: an AggregateError. */
};

/** Promises and lists are shared objects. The rest is never copied or freed. */
struct value {
    enum value_kind kind; /**< Which member is in use. */
    union {
        int64_t number;            /**< A number. */
        const char *text;          /**< A string. */
        void *pointer;             /**< Anything else. */
        struct thenable *thenable; /**< An object with a `then` of its own. */
        struct promise *promise;   /**< A promise. */
        struct outcomes *list;     /**< What a combinator collected. */
    };
};

/** How a function ended, or a promise settled. */
struct outcome {
    bool rejected;      /**< Whether it threw, or was rejected. */
    struct value value; /**< The result, or the reason. */
};

/** A shared list of outcomes. It keeps their values. */
struct outcomes {
    struct object object;   /**< Counts the references. */
    size_t count;           /**< How many there are. */
    struct outcome items[]; /**< In the order of the inputs. */
};

/** JavaScript's `undefined`. */
#define UNDEFINED ((struct value){.kind = VALUE_UNDEFINED})

/** The reason for a rejection when memory runs out. */
#define OUT_OF_MEMORY error_value("Error: out of memory")

/** Wraps a number. */
static inline struct value number_value(int64_t number)
{
    return (struct value){.kind = VALUE_NUMBER, .number = number};
}

/** Wraps a string, which must outlive the value. */
static inline struct value text_value(const char *text)
{
    return (struct value){.kind = VALUE_TEXT, .text = text};
}

/** Wraps an error message, which must outlive the value. */
static inline struct value error_value(const char *message)
{
    return (struct value){.kind = VALUE_ERROR, .text = message};
}

/** Wraps a pointer. */
static inline struct value pointer_value(void *pointer)
{
    return (struct value){.kind = VALUE_POINTER, .pointer = pointer};
}

/** Wraps a thenable, which must outlive the value. */
static inline struct value thenable_value(struct thenable *thenable)
{
    return (struct value){.kind = VALUE_THENABLE, .thenable = thenable};
}

/** Wraps a promise. */
static inline struct value promise_value(struct promise *promise)
{
    return (struct value){.kind = VALUE_PROMISE, .promise = promise};
}

/** `return value` */
static inline struct outcome returns(struct value value)
{
    return (struct outcome){.value = value};
}

/** `throw reason` */
static inline struct outcome throws(struct value reason)
{
    return (struct outcome){.rejected = true, .value = reason};
}

/** Returns the shared object in a value, or NULL if it holds none. */
static inline struct object *value_object(struct value value)
{
    return value.kind >= VALUE_PROMISE ? value.pointer : NULL;
}

/** Holds a value beyond the current callback, and returns it. */
static inline struct value value_keep(struct value value)
{
    object_keep(value_object(value));
    return value;
}

/** Undoes one value_keep(). */
static inline void value_release(struct value value)
{
    if (value.kind >= VALUE_PROMISE) {
        object_release(value.pointer);
    }
}

#endif
