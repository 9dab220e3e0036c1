/** @file
 * The objects that come with JavaScript, and the tools for making more.
 */
#ifndef EXPLAIN_BUILTINS_H
#define EXPLAIN_BUILTINS_H

#include "machine/vm.h"

/** One row of a table of methods. A row of zeros ends the table. */
struct method {
    const char *key;         /**< Its name. */
    native_function *native; /**< Its code. */
    int variant;             /**< Which of that code's jobs it does. */
};

/** A constructor, with its own methods and its instances'. */
struct builtin_class {
    const char *name;             /**< Its name. */
    native_function *constructor; /**< What a call or a `new` runs. */
    enum prototype prototype;     /**< Where its instances' methods go. */
    const struct method *methods; /**< Those methods, or NULL. */
    const struct method *statics; /**< Its own, or NULL. */
};

/** The rows of gaps.txt, and then one of zeros. The build generates this. */
extern const struct gaps known_gaps[];

/** Returns the list of what `owner`, such as "Math", lacks. */
const struct gaps *gaps_of(const char *owner);

/** Adds methods to an object, and marks it with the gaps of `owner`. */
js_value equip(struct vm *vm, struct js_object *object, const char *owner,
               const struct method *methods);

/** Adds methods to an object. */
void add_methods(struct vm *vm, struct js_object *object,
                 const struct method *methods);

/** Adds a getter, which is also the setter if it can be given an argument. */
void add_accessor(struct vm *vm, struct js_object *object, const char *key,
                  native_function *native, bool can_set);

/** Returns a new constructor. */
js_value make_class(struct vm *vm, struct builtin_class class);

/** Adds a global. */
void add_global(struct vm *vm, const char *name, js_value value);

/** Makes a constructor and adds it as a global. */
js_value add_class(struct vm *vm, struct builtin_class class);

/** Returns a method's `this`, which must be of this kind. */
struct js_object *receiver(const struct call *call, enum js_kind kind);

/** Refuses a `new` of a subclass of the constructor that is running. */
void forbid_subclass(const struct call *call);

/** Reads a place in a sequence; a negative one counts from the end. */
size_t place_argument(const struct call *call, size_t index, size_t length,
                      size_t fallback);

/** A constructor that exists only for `instanceof` and its name. */
js_value refuse_call(const struct call *call);

/** A method that returns its `this`. */
js_value return_self(const struct call *call);

/** A built-in that is written in JavaScript: a `.js` file of this tool. */
struct own_script {
    const char *name;            /**< The file's name, less `.js`. */
    const unsigned char *source; /**< Its text. */
};

/** All of them, and then a row of zeros. The build generates this. */
extern const struct own_script own_scripts[];

/**
 * Returns what one of those scripts returns, and runs it if this run has not.
 * Its `this` holds `natives`, and the tools that own_code.c gives to all.
 */
js_value load_own(struct vm *vm, const char *name,
                  const struct method *natives);

/**
 * The accessor of a global that few puzzles want. It puts in its own place the
 * value that is assigned, or else the one of its name from what `load` returns.
 */
js_value make_on_demand(const struct call *call, native_function *load);

/** Passes a call on to the function of its name that a script returns. */
js_value call_own(const struct call *call, const char *name,
                  const struct method *natives);

/** Adds a method for each of `names`, which spaces separate. */
void add_named(struct vm *vm, struct js_object *object, const char *names,
               native_function *native);

/** `Object.keys`. The variant is the filter for own_keys(). */
js_value object_keys(const struct call *call);

/** Returns a date in the form 2025-01-01T00:00:00.000Z. */
const char *iso_date(struct vm *vm, const struct js_object *date);

/** Returns the simulated time in ms since the process began. */
double read_uptime(struct vm *vm);

/** Marks an error whose heading includes its `code`, as Node's own do. */
#define CODED_KEY SECRET_KEY("coded")

/** Where a prototype keeps a name such as "AsyncFunction". */
#define TAG_KEY SECRET_KEY("tag")

/** @name Each of these adds one family of globals. @{ */
void install_objects(struct vm *vm);     /**< Object. */
void install_functions(struct vm *vm);   /**< Function, Symbol, iterators. */
void install_errors(struct vm *vm);      /**< Error and its subclasses. */
void install_arrays(struct vm *vm);      /**< Array. */
void install_strings(struct vm *vm);     /**< String. */
void install_numbers(struct vm *vm);     /**< Number, Boolean and Math. */
void install_collections(struct vm *vm); /**< Map and Set. */
void install_json(struct vm *vm);        /**< JSON. */
void install_time(struct vm *vm);        /**< Date and performance. */
void install_promises(struct vm *vm);    /**< Promise. */
/** @} */

/** Adds them all. */
void install_builtins(struct vm *vm);

#endif
