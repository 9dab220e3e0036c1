/** @file
 * The machine: its state, how it throws and stops, and how it calls.
 */
#ifndef EXPLAIN_VM_H
#define EXPLAIN_VM_H

#include "machine/costs.h"
#include "machine/values.h"

/** Code that looks as if it would wait, but runs at once. */
enum surroundings {
    IN_PLAIN_CODE,
    IN_EXECUTOR,
    IN_ASYNC_START,
    IN_EMIT
};

/** The variables of one block, on one visit. */
struct environment {
    struct environment *parent; /**< Those of the block around it. */
    size_t count;               /**< How many there are. */
    bool is_captured; /**< A closure has it, so it cannot be reused. */
    js_value slots[]; /**< Their values. */
};

/** The compiled built-ins of one puzzle. Set only `arena`. */
struct own_code {
    struct arena *arena;       /**< Holds them. */
    const struct code **items; /**< By script; NULL until it is needed. */
    size_t count, capacity;    /**< As for APPEND(). */
};

/** What `Date.now()` gives as a run begins: the start of 2025. */
#define EPOCH 1735689600000.0

/** One run of a puzzle. */
struct vm {
    struct arena arena;           /**< Holds everything. */
    struct runtime *runtime;      /**< The book's Node, or NULL in a browser. */
    struct scope *scope;          /**< What calls the tasks, in either. */
    struct promises *promise_set; /**< The library's side of the promises. */
    struct js_object *global;     /**< `globalThis` */
    struct js_object *prototypes[PROTOTYPES]; /**< By enum prototype. */
    struct own_code *own_code;     /**< The built-ins that are in JavaScript. */
    struct js_object *own_exports; /**< What those have returned. */
    /** Returns a module's namespace. */
    js_value (*import)(struct vm *vm, const char *name);

    struct position at;         /**< What is running. */
    struct activation *running; /**< The innermost call, or NULL. */
    enum surroundings within;   /**< What that was called from. */
    int depth; /**< How many calls that take C stack are in progress. */
    struct catcher *catcher; /**< Where a throw goes. */
    js_value thrown;         /**< What is being thrown. */
    bool is_stopped;         /**< The run is over; nothing can catch that. */
    bool is_exhausted;       /**< It reached a limit. */
    bool has_read_clock;     /**< Some callback has read the time. */
    struct refusal refusal;  /**< Why, unless the puzzle chose to exit. */
    bool has_checker;        /**< One shares the built-ins with the puzzle. */

    const struct cause *cause; /**< Why the running callback runs. */
    const struct cause *task;  /**< The same for the last outside a drain. */
    struct cause *causes;      /**< All of them, newest first. */
    size_t callbacks;          /**< How many have begun. */
    uint64_t history;          /**< Which, and in what order, hashed. */
    size_t drain_length;       /**< Ticks and microtasks in a row. */
    int64_t steps_left;        /**< How many instructions it may still run. */
    int64_t steps_at_callback; /**< The same when the last callback began. */
    int64_t next_chore_at;     /**< The same when they next cost time. */
    size_t clock_reads;        /**< How often it has read the time. */
    uint64_t dice;             /**< The state of `Math.random`. */
    const char *missing_name;  /**< The last global that was not defined. */
    int missing_line;          /**< Where. */
    int dice_line;   /**< The first line to call `Math.random`, or 0. */
    unsigned throws; /**< How often it has been called. */
    int date_line;   /**< The last line to take the time of day apart, or 0. */
    int overflow_line; /**< Where the stack was last full, or 0. */
    size_t tested_in;  /**< The last callback to test a count or the like. */
    uint64_t
        branches; /**< Which ways its branches have gone: a bit for each. */
    struct costs costs;         /**< The time that it has taken. */
    struct recording recording; /**< What it has done. */

    struct values promises; /**< Each promise that has an object. */
    size_t last_found;      /**< Where the last search of those ended. */
    struct promise_record *combinations;  /**< Those that combinators made. */
    unsigned symbols;                     /**< How many have been made. */
    struct activation *spare_activations; /**< Ready for reuse. */
    struct environment *spare_environments[16]; /**< The same, by size. */
};

/** Sets up a machine, all zeros but for its scope, with no globals yet. */
void vm_init(struct vm *vm, struct pace pace, int64_t steps);

/** Runs `work`. Returns false if it threw `vm->thrown`, or the run stopped. */
bool attempt(struct vm *vm, void (*work)(struct vm *vm, void *context),
             void *context);

/** `throw value` */
_Noreturn void throw_value(struct vm *vm, js_value value);

/** Returns a new error. */
js_value new_error(struct vm *vm, enum prototype type, const char *message);

/** Throws a value, as a statement of the puzzle does, and records that. */
_Noreturn void throw_afresh(struct vm *vm, js_value value);

/** Throws a new error. */
__attribute__((format(printf, 3, 4))) _Noreturn void
throw_new(struct vm *vm, enum prototype type, const char *format, ...);

/** Throws a new TypeError. */
#define TYPE_ERROR(vm, ...) throw_new((vm), TYPE_ERROR_PROTOTYPE, __VA_ARGS__)

/** Ends the run, saying that the thing described "is not supported". */
__attribute__((format(printf, 2, 3))) _Noreturn void
refuse(struct vm *vm, const char *format, ...);

/** Ends the run at a limit. It returns only if no attempt() is in progress. */
void exceed(struct vm *vm, const char *unit, long limit);

/** Unwinds, if the run was stopped while the library had control. */
void heed_stop(struct vm *vm);

/** Ends the run if a call into the library has failed. */
void heed_library(struct vm *vm, int64_t result);

/** Stops the run if its steps are spent. If not, some time passes. */
void take_stock(struct vm *vm);

/** Charges for work. Every loop that a puzzle can lengthen calls this. */
static inline void spend(struct vm *vm, size_t steps)
{
    vm->steps_left -= (int64_t)steps;
    if (vm->steps_left < vm->next_chore_at || vm->is_stopped) {
        take_stock(vm);
    }
}

/** Charges for reading through a value `times` over, if it is a string. */
static inline void spend_on_text(struct vm *vm, js_value value, size_t times)
{
    if (value.type == JS_STRING) {
        spend(vm, strlen(value.text) / 8 * times);
    }
}

/** Throws if Node would have no room for another call; stops if we have none.
 */
void check_depth(struct vm *vm);

/** A call, as the function sees it. */
struct call {
    struct vm *vm;              /**< The machine. */
    struct js_function *callee; /**< The function. */
    js_value self;              /**< `this` */
    const js_value *arguments;  /**< They last only until it returns. */
    size_t count;               /**< How many there are. */
    js_value new_target;        /**< `undefined`, unless it is a `new`. */
};

/** A function written in C. */
typedef js_value native_function(const struct call *call);

/** A function object. */
struct js_function {
    struct js_object object;         /**< Its properties. */
    const char *name;                /**< Its first name. */
    bool is_furnished;               /**< It has been given `name` and so on. */
    bool constructs;                 /**< It may follow `new`. */
    int variant;                     /**< Lets one native serve as several. */
    native_function *native;         /**< Its C, or NULL. */
    const struct code *code;         /**< Its JavaScript, or NULL. */
    struct environment *environment; /**< What that closes over. */
    struct js_object *home;          /**< What it is a method of. */
    /** What a native closes over; for a class, what sets the fields. */
    js_value captured;
};

/** Returns the function that a value is known to be. */
static inline struct js_function *as_function(js_value value)
{
    return (struct js_function *)value.object;
}

/** Returns an argument, or `undefined`. */
static inline js_value argument(const struct call *call, size_t index)
{
    return index < call->count ? call->arguments[index] : js_undefined();
}

/** Returns an array of the arguments from `first` on. */
js_value arguments_from(const struct call *call, size_t first);

/** Returns a function that is written in C. */
js_value new_native(struct vm *vm, const char *name, native_function *native,
                    int variant, js_value captured);

/** Returns a function that is written in JavaScript. */
js_value new_closure(struct vm *vm, const struct code *code,
                     struct environment *environment);

/** Gives a function `name`, `length` and `prototype`, when first looked at. */
void furnish(struct vm *vm, struct js_function *function);

/** Returns a value, which must be a function. */
js_value need_function(struct vm *vm, js_value value);

/** `function.call(self, ...arguments)` */
js_value invoke(struct vm *vm, js_value function, js_value self,
                const js_value *arguments, size_t count);

/** `function.apply(self, array)` */
js_value apply(struct vm *vm, js_value function, js_value self, js_value array);

/** `new function(...arguments)`, to make an instance of `new_target`. */
js_value construct(struct vm *vm, js_value function, const js_value *arguments,
                   size_t count, js_value new_target);

/** Returns an empty instance of a constructor. */
struct js_object *new_instance(struct vm *vm, js_value constructor,
                               enum js_kind kind);

/** Sets a class's fields on a new instance. */
void set_fields(struct vm *vm, const struct js_function *class, js_value self);

/** How some code ended, or stopped for now. */
enum ending {
    RETURNED,
    THREW,
    AWAITED,
    YIELDED
};

/** An ending, and the value that goes with it. */
struct result {
    enum ending ending; /**< What happened. */
    js_value value;     /**< What was returned, thrown, awaited or yielded. */
};

/** As invoke(), but a throw or a stop comes back as THREW. */
struct result try_invoke(struct vm *vm, js_value function, js_value self,
                         const js_value *arguments, size_t count);

/** As get(), but a throw or a stop comes back as THREW. */
struct result try_get(struct vm *vm, js_value base, const char *key);

/** `iterable[Symbol.iterator]()`. `quoted` names it in an error, if set. */
js_value get_iterator(struct vm *vm, js_value iterable, const char *quoted);

/** Returns an iterator for `for await`. */
js_value get_async_iterator(struct vm *vm, js_value iterable,
                            const char *quoted);

/** Returns `{value, done}`. */
js_value iterator_result(struct vm *vm, js_value value, bool done);

/** Returns whether a result is done. If not, or if `wants_last`, reads it. */
bool unpack_result(struct vm *vm, js_value result, js_value *value,
                   bool wants_last);

/** Calls an iterator's `return`, if it has one. */
void close_iterator_of(struct vm *vm, js_value iterator);

/** Returns an array of an iterable's first `most` items; -1 takes them all. */
js_value collect(struct vm *vm, js_value iterable, int most,
                 const char *quoted);

/** What a built-in iterator gives. */
enum view {
    VIEW_VALUES,
    VIEW_KEYS,
    VIEW_ENTRIES
};

/** Returns an iterator over an array, map or set. It sees later changes. */
js_value new_iterator(struct vm *vm, js_value collection, enum view view);

/** Returns an iterator over `keys` that skips any that `owner` has lost. */
js_value new_key_iterator(struct vm *vm, js_value keys, js_value owner);

/** The `next` method of such an iterator. */
js_value iterator_next(const struct call *call);

/** Copies enumerable properties, as `{...source}` does. */
void copy_properties(struct vm *vm, struct js_object *target, js_value source);

#endif
