/* Throwing, stopping, and keeping track of why the running code runs. */
#include "machine/vm.h"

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

/** Returns what will be left of the allowance after a millisecond's work. */
static int64_t one_ms_on(const struct allowance *allowance)
{
    const int64_t steps_per_ms = 5000000; /* Roughly Node's speed. */

    return allowance->steps > steps_per_ms ? allowance->steps - steps_per_ms
                                           : 0;
}

void vm_init(struct vm *vm, struct runtime *runtime,
             struct allowance *allowance)
{
    *vm = (struct vm){
        .arena = {.limit = MAX_MEMORY, .on_full = on_arena_full},
        .runtime = runtime,
        .allowance = allowance,
        .next_ms_at = one_ms_on(allowance),
    };
    for (enum prototype i = OBJECT_PROTOTYPE; i < PROTOTYPES; i++) {
        vm->prototypes[i] = new_object(vm, KIND_PLAIN, parent_of(i));
    }
    vm->global = new_plain(vm);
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
    int depth = vm->depth;

    if (vm->is_stopped) {
        return false;
    }
    vm->catcher = &catcher;
    if (setjmp(catcher.landing) != 0) {
        vm->catcher = outer;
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
    throw_value(vm, new_error(vm, type, message));
}

/** Returns false if the run had already stopped. */
static bool stop(struct vm *vm)
{
    bool was_running = !vm->is_stopped;

    vm->is_stopped = true;
    vm->arena.limit = vm->arena.used + MAX_MEMORY / 8; /* For messages. */
    process_halt(&vm->runtime->process);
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
    if (vm->is_stopped || vm->runtime->scope.halted) {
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

void work_for(struct vm *vm, uint64_t ms)
{
    if (ms > 0) {
        vm->has_worked_long = true;
        core_block(&vm->runtime->loop.core, ms);
    }
}

void take_stock(struct vm *vm)
{
    if (vm->allowance->steps < 0) {
        exceed(vm, "million steps", MAX_STEPS / 1000000);
    } else if (vm->allowance->is_late || vm->is_stopped) {
        exceed(vm, "ms of processor time", MAX_MILLISECONDS);
    } else {
        vm->next_ms_at = one_ms_on(vm->allowance);
        work_for(vm, 1);
    }
}

void check_stack(struct vm *vm)
{
    if (is_stack_full(vm)) {
        throw_new(vm, RANGE_ERROR_PROTOTYPE,
                  "Maximum call stack size exceeded");
    }
}

struct cause *new_cause(struct vm *vm, enum source source, const char *call)
{
    struct cause *cause = arena_new(&vm->arena, sizeof *cause);
    const struct core *core = &vm->runtime->loop.core;

    *cause = (struct cause){.source = source,
                            .is_waiting = true,
                            .call = call,
                            .at = vm->at,
                            .turn = core->turn,
                            .ms = core->now,
                            .parent = vm->cause,
                            .older = vm->causes};
    vm->causes = cause;
    return cause;
}

void begin_callback(struct vm *vm, struct cause *cause)
{
    cause->is_waiting = cause->source == FROM_INTERVAL;
    vm->cause = cause;
    vm->task = is_drained(cause->source) ? vm->task : cause;
    vm->at = cause->at;
    vm->callbacks++;
    vm->clock_reads = 0;
    vm->steps_at_callback = vm->allowance->steps;
    vm->drain_length = is_drained(cause->source) ? vm->drain_length + 1 : 0;
    if (vm->drain_length > MAX_DRAIN) {
        exceed(vm, "callbacks in one drain", MAX_DRAIN);
    } else if (vm->runtime->loop.core.turn > MAX_TURNS) {
        exceed(vm, "turns", MAX_TURNS);
    }
    spend(vm, 20); /* About what the library's side of a callback costs. */
}
