/* Setting up, throwing and stopping. */
#include "machine/activation.h"

#include "runtime.h"

#include <setjmp.h>

struct catcher {
    jmp_buf landing;
};

static void on_arena_full(struct arena *arena)
{
    exceed(CONTAINER_OF(arena, struct vm, arena), "MB of memory",
           MAX_MEMORY / (1024 * 1024));
}

static enum prototype parent_of(enum prototype prototype)
{
    if (prototype > ERROR_PROTOTYPE && prototype <= AGGREGATE_ERROR_PROTOTYPE) {
        return ERROR_PROTOTYPE;
    }
    if (prototype >= ASYNC_FUNCTION_PROTOTYPE &&
        prototype <= ASYNC_GENERATOR_FUNCTION_PROTOTYPE) {
        return FUNCTION_PROTOTYPE;
    }
    return prototype == GENERATOR_PROTOTYPE ? ITERATOR_PROTOTYPE
                                            : OBJECT_PROTOTYPE;
}

static void plan_next_chore(struct vm *vm)
{
    vm->next_chore_at =
        vm->steps_left > STEPS_IN_CHORE ? vm->steps_left - STEPS_IN_CHORE : 0;
}

void vm_init(struct vm *vm, struct pace pace, int64_t steps)
{
    vm->arena = (struct arena){.limit = MAX_MEMORY, .on_full = on_arena_full};
    vm->steps_left = steps;
    vm->dice = pace.dice * 0x9E3779B97F4A7C15U + 2025;
    plan_next_chore(vm);
    begin_costs(&vm->costs, pace);
    for (enum prototype i = OBJECT_PROTOTYPE; i < PROTOTYPES; i++) {
        vm->prototypes[i] = new_object(vm, KIND_PLAIN, parent_of(i));
    }
    vm->global = new_plain(vm);
    vm->own_exports = new_plain(vm);
}

/*
 * A throw is a longjmp(), so built-ins need no error checks. The library is
 * never jumped over: each callback that it makes begins with an attempt.
 */
bool attempt(struct vm *vm, void (*work)(struct vm *vm, void *context),
             void *context)
{
    struct catcher catcher;
    struct catcher *outer = vm->catcher;
    struct activation *running = vm->running;
    enum surroundings within = vm->within;
    int depth = vm->depth;

    if (vm->is_stopped) {
        return false;
    }
    vm->catcher = &catcher;
    if (setjmp(catcher.landing) != 0) {
        vm->catcher = outer;
        vm->running = running;
        vm->within = within;
        vm->depth = depth;
        return false;
    }
    work(vm, context);
    vm->catcher = outer;
    return !vm->is_stopped;
}

void throw_value(struct vm *vm, js_value value)
{
    vm->thrown = value;
    longjmp(vm->catcher->landing, 1);
}

void throw_afresh(struct vm *vm, js_value value)
{
    if (is_recording(vm)) {
        js_value message = get_stored(vm, value, "message");

        record_step(vm, (struct step){.kind = STEP_THROW,
                                      .text = message.type == JS_STRING
                                                  ? message.text
                                                  : NULL});
    }
    charge_objects(vm, OBJECTS_PER_THROW);
    throw_value(vm, value);
}

js_value new_error(struct vm *vm, enum prototype type, const char *message)
{
    struct js_object *error = new_object(vm, KIND_ERROR, type);

    define(vm, error, "message", js_string(message), HIDDEN);
    return js_object(error);
}

void throw_new(struct vm *vm, enum prototype type, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *message = arena_vprintf(&vm->arena, format, arguments);
    va_end(arguments);
    throw_afresh(vm, new_error(vm, type, message));
}

/** Returns false if the run had already stopped. */
static bool stop(struct vm *vm)
{
    bool was_running = !vm->is_stopped;

    vm->is_stopped = true;
    vm->arena.limit = vm->arena.used + MAX_MEMORY / 8; /* For messages. */
    vm->scope->halted = true;
    if (vm->runtime != NULL) {
        process_halt(&vm->runtime->process);
    }
    return was_running;
}

void refuse(struct vm *vm, const char *format, ...)
{
    va_list arguments;

    stop(vm);
    va_start(arguments, format);
    const char *what = arena_vprintf(&vm->arena, format, arguments);
    va_end(arguments);
    vm->refusal = (struct refusal){
        arena_printf(&vm->arena, "%s is not supported", what), vm->at};
    throw_value(vm, js_undefined());
}

void exceed(struct vm *vm, const char *unit, long limit)
{
    if (stop(vm)) {
        vm->is_exhausted = true;
        vm->refusal = (struct refusal){
            arena_printf(&vm->arena, "the limit of %ld %s", limit, unit),
            vm->at};
    }
    if (vm->catcher != NULL) {
        throw_value(vm, js_undefined());
    }
}

void heed_stop(struct vm *vm)
{
    if (vm->is_stopped || vm->scope->halted) {
        stop(vm);
        throw_value(vm, js_undefined());
    }
}

void heed_library(struct vm *vm, int64_t result)
{
    if (result < 0) { /* It is only ever short of memory. */
        on_arena_full(&vm->arena);
    }
}

void take_stock(struct vm *vm)
{
    if (vm->steps_left < 0 || vm->is_stopped) {
        exceed(vm, "million steps", MAX_STEPS / 1000000);
    } else {
        plan_next_chore(vm);
        do_chore(vm, RUN_STEPS, 1);
    }
}

/** Our built-ins take more calls than Node's, so only `frames` is Node's. */
void check_depth(struct vm *vm)
{
    if (vm->running != NULL && vm->running->frames >= MAX_CALL_DEPTH) {
        vm->overflow_line = vm->at.line;
        throw_new(vm, RANGE_ERROR_PROTOTYPE,
                  "Maximum call stack size exceeded");
    }
    if (vm->running != NULL && vm->running->calls >= MAX_CALLS) {
        exceed(vm, "nested calls", MAX_CALLS);
    }
    if (vm->depth >= MAX_C_DEPTH) {
        exceed(vm, "nested calls", MAX_C_DEPTH);
    }
}
