#include "node/node.h"

#include "printing/inspect.h"

#include <errno.h>

/** The explorer compares runs by whole lines of standard output. */
static void pass_on_lines(struct run *run, const char *text)
{
    text_add(&run->output, text);
    if (strchr(text, '\n') == NULL) {
        return;
    }
    char *line = run->output.bytes + run->passed_on;

    for (char *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
        *end = '\0';
        TRACE(run->vm.scope->core, .kind = TRACE_PRINT, .text = line);
        *end = '\n';
    }
    run->passed_on = (size_t)(line - run->output.bytes);
}

void write_output(struct vm *vm, const char *text, bool is_error)
{
    struct run *run = run_of(vm);
    struct print print = {text,       is_error, vm->at.line,
                          vm->within, -1,       moment_now(vm)};

    run->printed_bytes += strlen(text);
    if (run->prints.count >= MAX_PRINTS) {
        exceed(vm, "prints", MAX_PRINTS);
    } else if (run->printed_bytes > MAX_OUTPUT) {
        exceed(vm, "MB of output", MAX_OUTPUT / (1024 * 1024));
    }
    spend(vm, 50 + strlen(text));
    print.step = record_step(vm, (struct step){.kind = STEP_PRINT});
    APPEND(&vm->arena, &run->prints, print);
    do_chore(vm, PRINT_FIRST, run->tab == NULL);
    do_chore(vm, PRINT_EARLY, 1);
    do_chore(vm, PRINT_LINE, 1);
    if (!is_error) {
        pass_on_lines(run, text);
    }
}

/** A print too leads to a drain: Node finishes its write in a tick. */
static void charge_drain(struct vm *vm)
{
    do_chore(vm, FIRST_DRAIN,
             vm->runtime &&
                 run_of(vm)->prints.count + vm->costs.done[RUN_TICK] > 0);
}

void call_as_task(struct vm *vm, js_value function, js_value self,
                  const js_value *arguments, size_t count)
{
    struct result result = try_invoke(vm, function, self, arguments, count);

    charge_drain(vm);
    if (result.ending != THREW || vm->is_stopped) {
        return;
    }
    struct value error = to_library(vm, result.value);

    run_of(vm)->last_thrown = error.pointer;
    if (vm->runtime != NULL) {
        throw_error(vm->runtime, error);
    } else {
        log_uncaught(vm, "", error);
    }
}

js_value top_level(struct vm *vm)
{
    return new_closure(vm, run_of(vm)->puzzle->code, NULL);
}

static struct outcome module_body(struct runtime *runtime, struct value unused,
                                  void *context)
{
    struct vm *vm = context;

    (void)runtime;
    (void)unused;
    vm->recording.round = 0; /* What it queues is round 1, as for a script. */
    begin_callback(vm, vm->causes);

    struct result result =
        try_invoke(vm, top_level(vm), js_undefined(), NULL, 0);

    charge_drain(vm);
    return to_outcome(vm, result);
}

static void script(struct runtime *runtime, void *context)
{
    struct vm *vm = context;
    js_value scope = get_stored(vm, js_object(vm->global), MODULE_SCOPE_KEY);

    if (run_of(vm)->puzzle->setting.is_module) {
        heed_library(vm,
                     run_module(runtime, (struct handler){module_body, vm,
                                                          vm->causes->name}));
    } else {
        const struct puzzle *puzzle = run_of(vm)->puzzle;

        begin_callback(vm, vm->causes);
        call_as_task(vm, puzzle->driver ? puzzle->driver(vm) : top_level(vm),
                     get_stored(vm, scope, "exports"), NULL, 0);
    }
}

static void set_up(struct vm *vm, void *context)
{
    (void)context;
    install_console(vm);
    install_timers(vm);
    install_builtins(vm);
    install_modules(vm);
    install_process(vm);
}

static void describe_error(struct vm *vm, void *text)
{
    *(const char **)text = inspect(vm, vm->thrown, 2);
}

const char *describe_uncaught(struct vm *vm, struct value error)
{
    const char *text = "exception";

    vm->thrown = from_library(vm, error);
    attempt(vm, describe_error, (void *)&text);
    return text;
}

/** The exit code stands, even if what was thrown cannot be printed. */
static void note_crash(struct run *run)
{
    struct vm *vm = &run->vm;
    struct value error = vm->runtime->process.fatal_error;

    vm->is_stopped = false;
    run->crash =
        arena_printf(&vm->arena, "Uncaught %s\n", describe_uncaught(vm, error));
    run->crash_line = line_of_value(error);
    run->is_rejection = run->last_thrown != error.pointer;
    vm->refusal = (struct refusal){0};
}

void run_prepare(struct run *run, struct puzzle *puzzle, struct pace pace,
                 int64_t steps)
{
    *run = (struct run){.puzzle = puzzle, .output = arena_text(&run->vm.arena)};
    run->vm.own_code = &puzzle->own_code;
    vm_init(&run->vm, pace, steps);
}

int run_finish(struct run *run, int result)
{
    struct vm *vm = &run->vm;
    bool is_refused = vm->refusal.message != NULL;

    if (!is_refused && run->passed_on < run->output.length) {
        pass_on_lines(run, "\n");
    }
    if (!is_refused && vm->runtime != NULL && vm->runtime->process.crashed) {
        note_crash(run);
    }
    bool is_cut_off = is_refused || run->crash != NULL || run->exit_line > 0;
    long last = record_step(
        vm, (struct step){.kind = is_cut_off ? STEP_STOP : STEP_END});

    if (last >= 0 && run->crash != NULL) {
        vm->recording.steps.items[last].line = run->crash_line;
    }
    vm->arena.on_full = NULL;
    vm->is_stopped = true; /* Nothing that the clean-up does is recorded. */
    return run->result = is_refused ? -ECANCELED : result;
}

int run_on(struct run *run, struct runtime *runtime)
{
    struct vm *vm = &run->vm;
    bool is_module = run->puzzle->setting.is_module;

    vm->runtime = runtime;
    vm->scope = &runtime->scope;
    vm->promise_set = &runtime->promises;
    runtime->files.disk = run_disk(run);
    attempt(vm, set_up, NULL);

    const struct cause *top =
        new_cause(vm, is_module ? FROM_MODULE : FROM_SCRIPT, "");
    struct task task = {script, vm, is_module ? NULL : top->name};

    return run_finish(run, runtime_run(runtime, task));
}

/**
 * The simulated clock moves by itself every few turns, so that a spin ends. Hot
 * immediates are far quicker than that, and pay their own way. Near the limit
 * of turns they slow right down, so that a spin of many seconds still ends.
 */
static void time_immediate(struct run *run, const struct core *core)
{
    if (run->vm.costs.done[RUN_HOT_IMMEDIATE] > 0) {
        run->simulation.stares = 0;
        run->simulation.now += core->turn > MAX_TURNS - MAX_TURNS / 4;
    }
}

static void follow_trace(void *context, const struct core *core,
                         const struct trace_event *event)
{
    struct run *run = context;

    if (run->onlooker.report != NULL) {
        struct trace_event told = *event;

        told.text =
            told.queue ? name_for_people(&run->vm, told.text) : told.text;
        run->onlooker.report(run->onlooker.context, core, &told);
    }
    record_trace(&run->vm, core, event);
    if (run->vm.runtime != NULL && !run->vm.is_stopped) {
        time_threads(run, event);
    }
    if (event->kind == TRACE_RUN && same_text(event->queue, QUEUE_IMMEDIATES)) {
        time_immediate(run, core);
    }
}

int run_alone(struct run *run)
{
    struct options options = {simulated_clock(&run->simulation),
                              {follow_trace, run},
                              .use_poll = true};
    struct runtime runtime;

    if (run->puzzle->setting.in_browser) {
        return run_in_browser(run, options);
    }
    run->result = runtime_init(&runtime, options);
    if (run->result == 0) {
        runtime.loop.pool.staff = POOL_BY_HAND;
        run_on(run, &runtime);
        runtime_destroy(&runtime);
    }
    run->vm.runtime = NULL;
    run->vm.scope = NULL;
    return run->result;
}

void run_free(struct run *run)
{
    arena_free(&run->vm.arena);
    arena_free(&run->vm.recording.arena);
    *run = (struct run){0};
}
