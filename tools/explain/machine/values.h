/** @file
 * JavaScript's values and objects, and the conversions between them.
 *
 * Any function that takes a `vm` may throw, and then does not return; see
 * attempt(). Everything lives in the run's arena, so nothing can leak.
 */
#ifndef EXPLAIN_VALUES_H
#define EXPLAIN_VALUES_H

#include "compiler/bytecode.h"
#include "support/unicode.h"

#include <stdint.h>

struct vm;

/** Which member of a value is in use. */
enum js_type {
    JS_UNDEFINED,
    JS_NULL,
    JS_BOOLEAN,
    JS_NUMBER,
    JS_STRING,
    JS_SYMBOL, /**< Its text is SYMBOL_MARK, a number, a space, a description.
                */
    JS_OBJECT,
    JS_HOLE /**< A gap in an array, or a `let` that has not been reached. */
};

/** A value. All zeros is `undefined`. */
typedef struct js_value {
    enum js_type type; /**< Which member is in use. */
    union {
        bool boolean;             /**< A boolean. */
        double number;            /**< A number. */
        const char *text;         /**< A string or symbol; also a key. */
        struct js_object *object; /**< An object. */
    };
} js_value;

/** A list of values, for APPEND(). */
struct values {
    js_value *items; /**< The values. */
    size_t count;    /**< How many there are. */
    size_t capacity; /**< How many there is room for. */
};

/** What an object is, whatever its prototype may say. */
enum js_kind {
    KIND_PLAIN,
    KIND_ARRAY,     /**< Its items are in `elements`. */
    KIND_ARGUMENTS, /**< So are these. */
    KIND_FUNCTION,  /**< It begins a `struct js_function`. */
    KIND_ERROR,
    KIND_MAP, /**< Keys and values alternate in `elements`. */
    KIND_SET, /**< The same, with each value its own key. */
    KIND_DATE,
    KIND_PROMISE,
    KIND_ITERATOR,
    KIND_GENERATOR,
    KIND_ASYNC_GENERATOR,
    KIND_TIMEOUT,
    KIND_IMMEDIATE,
    KIND_BUFFER,
    KIND_NAMESPACE /**< Its prototype is the module. */
};

/** A property's attributes. With none, it is an ordinary one. */
enum attribute {
    HIDDEN = 1,    /**< Not enumerable. */
    READ_ONLY = 2, /**< Not writable. */
    PERMANENT = 4, /**< Not configurable. */
    ACCESSOR = 8   /**< It has a getter, a setter or both. */
};

/** One property. A puzzle's objects are small, so they are kept in a list. */
struct property {
    struct property *next; /**< The one added after it. */
    const char *key;       /**< A string, symbol or private name. */
    js_value value;        /**< Its value, or its getter. */
    js_value setter;       /**< Its setter. */
    unsigned attributes;   /**< From enum attribute. */
};

/** The names that something built in has in Node, but not here. */
struct gaps {
    const char *owner; /**< What to call it, such as "Array.prototype". */
    const char *names; /**< Separated by spaces. */
};

/** An object. */
struct js_object {
    enum js_kind kind; /**< What it is. */
    bool is_closed;    /**< It takes no new properties. */
    bool is_frozen;    /**< Its elements cannot change either. */
    bool is_mirror;    /**< In Node, its elements are parameters too. */
    struct js_object *prototype; /**< NULL at the end of the chain. */
    struct property *properties; /**< Oldest first. */
    struct values elements;      /**< See enum js_kind. */
    const struct gaps *gaps;     /**< Set if we know only part of it. */
    void *state;                 /**< Whatever else its kind needs. */
};

/** The prototypes that the machine needs at hand. */
enum prototype {
    OBJECT_PROTOTYPE,
    FUNCTION_PROTOTYPE,
    ARRAY_PROTOTYPE,
    STRING_PROTOTYPE,
    NUMBER_PROTOTYPE,
    BOOLEAN_PROTOTYPE,
    SYMBOL_PROTOTYPE,
    ERROR_PROTOTYPE,
    TYPE_ERROR_PROTOTYPE,
    RANGE_ERROR_PROTOTYPE,
    REFERENCE_ERROR_PROTOTYPE,
    SYNTAX_ERROR_PROTOTYPE,
    EVAL_ERROR_PROTOTYPE,
    URI_ERROR_PROTOTYPE,
    AGGREGATE_ERROR_PROTOTYPE,
    MAP_PROTOTYPE,
    SET_PROTOTYPE,
    DATE_PROTOTYPE,
    PROMISE_PROTOTYPE,
    ITERATOR_PROTOTYPE,
    GENERATOR_PROTOTYPE,
    ASYNC_GENERATOR_PROTOTYPE,
    ASYNC_FUNCTION_PROTOTYPE,
    GENERATOR_FUNCTION_PROTOTYPE,
    ASYNC_GENERATOR_FUNCTION_PROTOTYPE,
    EMITTER_PROTOTYPE,
    TIMEOUT_PROTOTYPE,
    IMMEDIATE_PROTOTYPE,
    PROTOTYPES
};

/** The key `Symbol.iterator`. */
#define ITERATOR_KEY "\377 Symbol.iterator"

/** The key `Symbol.asyncIterator`. */
#define ASYNC_ITERATOR_KEY "\377 Symbol.asyncIterator"

/** A key that no puzzle can reach or list. */
#define SECRET_KEY(name) "\376 " name

/** Where the global object keeps `require`, `import.meta` and their kin. */
#define MODULE_SCOPE_KEY SECRET_KEY("module scope")

/** Where an iterator keeps the `next` that it had when its walk began. */
#define NEXT_KEY SECRET_KEY("next")

/** Marks an error that has no stack even in Node, which prints it as such. */
#define STACKLESS_KEY SECRET_KEY("stackless")

/** Returns `undefined`. */
static inline js_value js_undefined(void)
{
    return (js_value){.type = JS_UNDEFINED};
}

/** Returns a hole. */
static inline js_value js_hole(void)
{
    return (js_value){.type = JS_HOLE};
}

/** Wraps a boolean. */
static inline js_value js_boolean(bool boolean)
{
    return (js_value){.type = JS_BOOLEAN, .boolean = boolean};
}

/** Wraps a number. */
static inline js_value js_number(double number)
{
    return (js_value){.type = JS_NUMBER, .number = number};
}

/** Wraps a string, which must last as long as the run. */
static inline js_value js_string(const char *text)
{
    return (js_value){.type = JS_STRING, .text = text};
}

/** Wraps an object; NULL becomes `null`. */
static inline js_value js_object(struct js_object *object)
{
    return (js_value){.type = object ? JS_OBJECT : JS_NULL, .object = object};
}

/** Whether a value is `null` or `undefined`. */
static inline bool is_nullish(js_value value)
{
    return value.type <= JS_NULL;
}

/** Whether a value is an object of this kind. */
static inline bool is_kind(js_value value, enum js_kind kind)
{
    return value.type == JS_OBJECT && value.object->kind == kind;
}

/** Whether a value can be called. */
static inline bool is_function(js_value value)
{
    return is_kind(value, KIND_FUNCTION);
}

/** Whether a value keeps numbered items in its `elements`. */
static inline bool is_list(js_value value)
{
    return is_kind(value, KIND_ARRAY) || is_kind(value, KIND_ARGUMENTS);
}

/** Returns an item of a list: `undefined` for a hole, or past the end. */
static inline js_value item_at(const struct values *list, size_t index)
{
    return index < list->count && list->items[index].type != JS_HOLE
               ? list->items[index]
               : js_undefined();
}

/** Whether a key is a symbol or a private name. */
static inline bool is_marked(const char *key)
{
    return (unsigned char)*key >= PRIVATE_MARK;
}

/** Returns an empty object with one of the machine's prototypes. */
struct js_object *new_object(struct vm *vm, enum js_kind kind,
                             enum prototype prototype);

/** Returns `{}`. */
struct js_object *new_plain(struct vm *vm);

/** Returns an array with a copy of these items. */
js_value new_array(struct vm *vm, const js_value *items, size_t count);

/** Adds an item to the end of an array. */
void array_append(struct vm *vm, js_value array, js_value item);

/** Cuts a list short, or fills it out with holes. */
void resize_list(struct vm *vm, struct values *list, double count);

/** Refuses to change an `arguments` whose parameters would change with it. */
void protect_mirror(struct vm *vm, js_value list);

/** Refuses to change a built-in that a checker shares. `key` may be NULL. */
void protect_checker(struct vm *vm, struct js_object *object, const char *key);

/** Returns the index that a key such as "12" stands for, or -1. */
int64_t index_of(const char *key);

/** Returns an object's own property, or NULL. An item is put in `scratch`. */
struct property *find_own(struct vm *vm, struct js_object *object,
                          const char *key, struct property *scratch);

/** `key in object` */
bool has_property(struct vm *vm, struct js_object *object, const char *key);

/** Makes or replaces an own property, with no checks and no setters. */
struct property *define(struct vm *vm, struct js_object *object,
                        const char *key, js_value value, unsigned attributes);

/** Gives an own property a getter or a setter, and keeps the other. */
void define_accessor(struct vm *vm, struct js_object *object, const char *key,
                     js_value function, bool is_setter, unsigned attributes);

/** `base[key]` */
js_value get(struct vm *vm, js_value base, const char *key);

/** The same, for a key that is any value. */
js_value get_by_value(struct vm *vm, js_value base, js_value key);

/** Looks for a property from `start` up, to read it for `receiver`. */
js_value get_from(struct vm *vm, struct js_object *start, const char *key,
                  js_value receiver);

/** Returns an own property as it is stored, such as a SECRET_KEY(). */
js_value get_stored(struct vm *vm, js_value base, const char *key);

/** `base[key] = value`. If that is not allowed, only strict mode throws. */
void set(struct vm *vm, js_value base, js_value key, js_value value,
         bool is_strict);

/** `delete base[key]` */
bool delete_property(struct vm *vm, js_value base, const char *key,
                     bool is_strict);

/** Which keys own_keys() lists besides the enumerable strings. */
enum key_filter {
    WITH_HIDDEN = 1,
    WITH_SYMBOLS = 2,
    WITHOUT_ITEMS = 4,
    DESPITE_GAPS = 8
};

/** Lists own keys in JavaScript's order. Refuses an object with gaps. */
struct names own_keys(struct vm *vm, js_value value, unsigned filter);

/** Returns the prototype of any value but `null` and `undefined`. */
struct js_object *prototype_of(struct vm *vm, js_value value);

/** Whether `ancestor` is on a value's chain of prototypes. */
bool inherits(struct vm *vm, js_value value, const struct js_object *ancestor);

/** `Boolean(value)` */
bool is_truthy(js_value value);

/** `Number(value)` */
double to_number(struct vm *vm, js_value value);

/** As to_number(), without the fraction. NaN becomes 0. */
double to_integer(struct vm *vm, js_value value);

/** `value >>> 0` */
uint32_t to_bits(struct vm *vm, js_value value);

/** What a template makes of a value. */
const char *to_text(struct vm *vm, js_value value);

/** Returns the key that a value stands for in square brackets. */
const char *to_key(struct vm *vm, js_value value);

/** Returns the string or symbol that a key is. */
js_value key_value(const char *key);

/** Returns a key as it is printed, such as `name` or `Symbol(name)`. */
const char *key_text(struct vm *vm, const char *key);

/** Returns a value as V8's error messages show it. Runs none of the puzzle. */
const char *describe(struct vm *vm, js_value value);

/** The same with its type first, as in `number 5`. */
const char *describe_with_type(struct vm *vm, js_value value);

/** `typeof value` */
const char *type_name(js_value value);

/** `a === b` */
bool are_identical(js_value a, js_value b);

/** As `===`, except that NaN is itself. Maps and `includes` use this. */
bool are_same(js_value a, js_value b);

/** Applies a unary operator. */
js_value unary(struct vm *vm, enum operation operation, js_value operand);

/** Applies a binary operator. */
js_value binary(struct vm *vm, enum operation operation, js_value a,
                js_value b);

#endif
