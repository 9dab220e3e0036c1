/** @file
 * The machine: its state, how it throws and stops, and how it calls.
 */
#ifndef EXPLAIN_VM_H
#define EXPLAIN_VM_H

#include "machine/values.h"

#include <signal.h>

struct runtime;

/** The ways in which a callback comes to run. */
enum source {
    FROM_SCRIPT,
    FROM_MODULE,
    FROM_TICK,
    FROM_MICROTASK,
    FROM_THEN,
    FROM_AWAIT,
    FROM_THENABLE,
    FROM_TIMEOUT,
    FROM_INTERVAL,
    FROM_IMMEDIATE,
    FROM_FILE,
    FROM_BEFORE_EXIT,
    FROM_EXIT,
    FROM_UNCAUGHT,
    FROM_REJECTION,
    SOURCES
};

/** Who asked for a callback, and when. The report is made of these. */
struct cause {
    enum source source;         /**< What kind of callback it is. */
    bool is_waiting;            /**< It has yet to run, and was not cleared. */
    const char *call;           /**< What was called, such as "setTimeout". */
    struct position at;         /**< Where that call is. */
    uint64_t turn;              /**< The turn in which it was made. */
    uint64_t ms;                /**< The time then. */
    uint32_t beats;             /**< How often a timer has fired. */
    uint32_t delay;             /**< A timer's delay. */
    const struct cause *parent; /**< The cause of the code that made it. */
    struct cause *older;        /**< The cause made before this one. */
};

/** What may be spent, over all the runs of a puzzle. */
struct allowance {
    int64_t steps;                 /**< Instructions left. */
    volatile sig_atomic_t is_late; /**< The processor time is used up. */
    uintptr_t stack_end;           /**< The C stack may grow down to here. */
};

/** The variables of one block, on one visit. */
struct environment {
    struct environment *parent; /**< Those of the block around it. */
    size_t count;               /**< How many there are. */
    bool is_captured; /**< A closure has it, so it cannot be reused. */
    js_value slots[]; /**< Their values. */
};

/** One run of a puzzle. */
struct vm {
    struct arena arena;                       /**< Holds everything. */
    struct runtime *runtime;                  /**< The book's library. */
    struct allowance *allowance;              /**< What is left to spend. */
    struct js_object *global;                 /**< `globalThis` */
    struct js_object *prototypes[PROTOTYPES]; /**< By enum prototype. */
    /** Returns a module's namespace. */
    js_value (*import)(struct vm *vm, const char *name);

    struct position at;      /**< What is running. */
    int depth;               /**< How many calls are in progress. */
    struct catcher *catcher; /**< Where a throw goes. */
    js_value thrown;         /**< What is being thrown. */
    bool is_stopped;         /**< The run is over; nothing can catch that. */
    struct refusal refusal;  /**< Why, unless the puzzle chose to exit. */
    bool is_exhausted;       /**< The reason was a limit. */

    const struct cause *cause; /**< Why the running callback runs. */
    const struct cause *task;  /**< The same for the last outside a drain. */
    struct cause *causes;      /**< All of them, newest first. */
    size_t callbacks;          /**< How many have begun. */
    size_t drain_length;       /**< Ticks and microtasks in a row. */
    int64_t steps_at_callback; /**< The allowance when the last one began. */
    int64_t next_ms_at;   /**< The allowance at which the clock next moves. */
    size_t clock_reads;   /**< How often it has read the time. */
    bool has_read_clock;  /**< Whether any callback has. */
    bool has_worked_long; /**< Whether work has ever moved it. */

    struct promise_record *promises;      /**< See promises.c. */
    struct promise_record *combinations;  /**< Those that combinators made. */
    unsigned symbols;                     /**< How many have been made. */
    struct activation *spare_activations; /**< Ready for reuse. */
    struct environment *spare_environments[16]; /**< The same, by size. */
};

/** Sets up a machine with empty prototypes and no globals. */
void vm_init(struct vm *vm, struct runtime *runtime,
             struct allowance *allowance);

/** Runs `work`. Returns false if it threw `vm->thrown`, or the run stopped. */
bool attempt(struct vm *vm, void (*work)(struct vm *vm, void *context),
             void *context);

/** `throw value` */
_Noreturn void throw_value(struct vm *vm, js_value value);

/** Returns a new error. */
js_value new_error(struct vm *vm, enum prototype type, const char *message);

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

/** Keeps the thread busy for as long as Node might need for some work. */
void work_for(struct vm *vm, uint64_t ms);

/** Stops the run if the allowance is spent. If not, a millisecond passes. */
void take_stock(struct vm *vm);

/** Charges for work. Every loop that a puzzle can lengthen calls this. */
static inline void spend(struct vm *vm, size_t steps)
{
    vm->allowance->steps -= (int64_t)steps;
    if (vm->allowance->steps < vm->next_ms_at || vm->allowance->is_late ||
        vm->is_stopped) {
        take_stock(vm);
    }
}

/** Whether another call would be one too many. */
static inline bool is_stack_full(const struct vm *vm)
{
    return vm->depth >= MAX_CALL_DEPTH ||
           (uintptr_t)__builtin_frame_address(0) < vm->allowance->stack_end;
}

/** Throws a RangeError if the stack is full. Every recursion calls this. */
void check_stack(struct vm *vm);

/** Records that the running code is asking for a callback. */
struct cause *new_cause(struct vm *vm, enum source source, const char *call);

/** Records that a callback is beginning. */
void begin_callback(struct vm *vm, struct cause *cause);

/** Whether callbacks of this kind run in a drain. */
static inline bool is_drained(enum source source)
{
    return source >= FROM_TICK && source <= FROM_THENABLE;
}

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

/** Reads an iterator's result into `value`, and returns whether it is done. */
bool unpack_result(struct vm *vm, js_value result, js_value *value);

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

/** The `next` method of such an iterator. */
js_value iterator_next(const struct call *call);

/** Copies enumerable properties, as `{...source}` does. */
void copy_properties(struct vm *vm, struct js_object *target, js_value source);

#endif
