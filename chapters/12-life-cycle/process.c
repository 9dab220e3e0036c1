/*
 * An event is a direct call to its listener, through the callback scope. A
 * throw is a flag on that scope, and ends up in process_uncaught(), which
 * either tells a listener and carries on, or ends the process with one of
 * Node's exit codes.
 */
#include "process.h"

#include "queue_names.h"
#include "snapshots.h"

#include <errno.h>

void process_init(struct process *process, struct scope *scope,
                  struct immediates *immediates,
                  void (*stop)(struct runtime *runtime))
{
    *process = (struct process){
        .scope = scope, .immediates = immediates, .stop = stop};
}

bool process_emit(struct process *process, struct process_event event)
{
    if (!process_listens(process, event.kind)) {
        return true;
    }
    if (event.kind == ON_UNHANDLED_REJECTION && event.promise != NULL) {
        snapshot_resume(process->scope, &event.promise->snapshot);
    }
    /* Events nest: any listener may exit, or throw. */
    const struct process_event *outer = process->event;

    process->event = &event;
    bool returned = scope_run(process->scope, QUEUE_PROCESS,
                              process->listeners[event.kind]);

    process->event = outer;
    return returned;
}

bool process_emit_exit(struct process *process)
{
    if (process->exiting) {
        return true;
    }
    process->exiting = true;
    return process_emit(
        process,
        (struct process_event){.kind = ON_EXIT, .code = process->exit_code});
}

void process_halt(struct process *process)
{
    scope_halt(process->scope);
    process->stop(process->scope->runtime);
}

void process_throw(struct process *process, struct value error)
{
    value_keep(error);
    value_release(process->thrown);
    process->thrown = error;
    process->scope->threw = true;
}

/** Keeps the first error: any that follow are only its consequences. */
static void record_crash(struct process *process, struct value error)
{
    if (!process->crashed) {
        process->crashed = true;
        process->fatal_error = value_keep(error);
    }
}

static void crash(struct process *process, struct value error)
{
    record_crash(process, error);
    if (!process->exiting || process->exit_code == EXIT_CODE_SUCCESS) {
        process->exit_code = EXIT_CODE_UNCAUGHT;
    }
    process_emit_exit(process);
    process_halt(process);
}

static void do_nothing(struct runtime *runtime, void *context)
{
    (void)runtime;
    (void)context;
}

static void recover(struct process *process, struct value error,
                    bool from_promise)
{
    process->recovering = true;
    process_emit(process, (struct process_event){.kind = ON_UNCAUGHT_EXCEPTION,
                                                 .error = error,
                                                 .from_promise = from_promise});
    process->recovering = false;
    if (process->scope->halted) {
        return;
    }
    /* The throw cost us a drain. This makes sure that another one comes. */
    struct task nothing = {.run = do_nothing, .name = "(nothing)"};
    int64_t id = immediates_add(process->immediates, nothing);

    process->drain_lost = true;
    if (id < 0) {
        process->failure = (int)id;
        process_halt(process);
    }
}

void process_uncaught(struct process *process, struct value error,
                      bool from_promise)
{
    if (process->scope->halted) {
        return;
    }
    if (process->recovering) {
        record_crash(process, error);
        process->exit_code = EXIT_CODE_LISTENER_THREW;
        process_halt(process);
    } else if (process_listens(process, ON_UNCAUGHT_EXCEPTION)) {
        recover(process, error, from_promise);
    } else {
        crash(process, error);
    }
}

void process_catch(struct process *process)
{
    struct value error = process->thrown;

    process->thrown = UNDEFINED;
    process_uncaught(process, error, false);
    value_release(error);
}

/*
 * Node's module loader is made of async functions, so a module's top level runs
 * inside a microtask, and its outcome travels back through a few promises. Both
 * show in the order of callbacks, so we imitate both. The rounds are Node 24's.
 */
enum {
    LOADER_ROUNDS = 4
};

static struct outcome on_finished(struct runtime *runtime, struct value value,
                                  void *context)
{
    struct module *module = context;

    (void)runtime;
    module->unsettled = false;
    return returns(value);
}

static struct outcome on_failed(struct runtime *runtime, struct value reason,
                                void *context)
{
    struct module *module = context;

    process_uncaught(module->process, reason, true);
    return on_finished(runtime, UNDEFINED, module);
}

/** Returns a promise that follows the top level's outcome, or NULL. */
static struct promise *promise_for(struct module *module,
                                   struct outcome outcome)
{
    if (outcome.rejected) {
        return promise_rejected(module->promises, outcome.value);
    }
    return promise_react(promise_resolved(module->promises, outcome.value),
                         (struct reaction){0}, NULL);
}

static void evaluate(struct runtime *runtime, void *context)
{
    struct module *module = context;
    struct handler code = module->top_level;
    struct promise *promise =
        promise_for(module, code.run(runtime, UNDEFINED, code.context));
    struct reaction end = {on_finished, on_failed, module, NULL};

    for (int round = 1; round < LOADER_ROUNDS; round++) {
        promise = promise_react(promise, (struct reaction){0}, NULL);
    }
    if (promise_react(promise, end, NULL) == NULL) {
        on_failed(runtime, OUT_OF_MEMORY, module);
    }
}

int module_start(struct module *module, struct handler top_level)
{
    if (top_level.run == NULL) {
        return -EINVAL;
    }
    if (module->unsettled) {
        return -EBUSY;
    }
    int error = microtasks_add(module->promises->microtasks,
                               (struct task){evaluate, module, top_level.name});

    module->top_level = top_level;
    module->unsettled = error == 0;
    return error;
}
