/** @file
 * One call of a JavaScript function. It is on the heap, so it can wait.
 */
#ifndef EXPLAIN_ACTIVATION_H
#define EXPLAIN_ACTIVATION_H

#include "machine/vm.h"

/** V8's message for a `this` that is still a hole. */
#define THIS_BEFORE_SUPER                                                      \
    "Must call super constructor in derived class before accessing 'this' or " \
    "returning from derived constructor"

/** What to go back to, if a guarded stretch of code is left early. */
struct guard {
    enum guard_kind kind; /**< What it stops. */
    int target;           /**< Where it goes then. */
    size_t height;        /**< How high the stack was. */
    int blocks;           /**< How many blocks were open. */
};

/** A call in progress. */
struct activation {
    const struct code *code;         /**< What is running. */
    int next;                        /**< The next instruction. */
    const struct call *call;         /**< Good until it first waits. */
    struct environment *environment; /**< The innermost variables. */
    int blocks;                      /**< How many blocks it has entered. */
    struct values stack;             /**< Values in mid-expression. */
    struct {
        struct guard *items;    /**< Outermost first. */
        size_t count, capacity; /**< As for APPEND(). */
    } guards;                   /**< The open guards. */
    struct activation *caller;  /**< The call that it runs inside, or NULL. */
    int calls;                  /**< How many are in progress, with this one. */
    int frames;                 /**< How deep Node's stack would be. */
    struct call plain_call;     /**< What `call` points to, in a plain call. */
    struct position called_at;  /**< Where a plain call was made. */
    struct activation *spare;   /**< The next, while it awaits reuse. */
};

/** Pushes a value. */
static inline void push(struct vm *vm, struct activation *activation,
                        js_value value)
{
    struct values *stack = &activation->stack;

    if (stack->count == stack->capacity) {
        stack->items = arena_grow(&vm->arena, stack->items, stack->count,
                                  &stack->capacity, sizeof value);
    }
    stack->items[stack->count++] = value;
}

/** Pops a value. */
static inline js_value pop(struct activation *activation)
{
    return activation->stack.items[--activation->stack.count];
}

/** Returns the place of the value that is `depth` below the top. */
static inline js_value *below(const struct activation *activation, int depth)
{
    return &activation->stack.items[activation->stack.count - 1] - depth;
}

/** Returns the line of a call's latest instruction. */
static inline int line_of(const struct activation *activation)
{
    return activation->code->items[activation->next - 1].at.line;
}

/** Whether a call is running JavaScript of our own, which has no lines. */
static inline bool is_own_code(const struct activation *activation)
{
    return line_of(activation) == 0;
}

/** Sets up a call, ready for its first instruction. */
struct activation *activate(const struct call *call);

/** Offers a finished call's memory for reuse. */
void retire(struct vm *vm, struct activation *activation);

/** Makes the variables of a block, as the innermost. */
void enter_environment(struct vm *vm, struct activation *activation,
                       const struct block *block);

/** Forgets the innermost variables. */
void leave_environment(struct vm *vm, struct activation *activation);

/** Copies the innermost variables, if a closure has the present ones. */
void renew_environment(struct vm *vm, struct activation *activation);

/** Runs until it returns, awaits or yields. A throw is passed on. */
struct result run_activation(struct vm *vm, struct activation *activation);

/** Wakes it with a value, or makes it throw or return one. Never throws. */
struct result resume_activation(struct vm *vm, struct activation *activation,
                                enum completion how, js_value value);

/** Carries out an instruction that makes, changes or walks an object. */
void execute_on_objects(struct vm *vm, struct activation *activation,
                        const struct instruction *instruction);

/** Runs an async function as far as its first await. Returns its promise. */
js_value start_async(struct vm *vm, struct activation *activation);

/** Returns the generator for a call, plain or async, whose body is to come. */
js_value start_generator(struct vm *vm, struct activation *activation);

/** `next`, `throw` and `return` of a generator; the variant says how. */
js_value generator_method(const struct call *call);

/** The same for an async generator. */
js_value async_generator_method(const struct call *call);

#endif
