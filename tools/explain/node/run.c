#include "node/node.h"

#include "printing/inspect.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static bool is_before(struct position a, struct position b)
{
    return a.line < b.line || (a.line == b.line && a.column < b.column);
}

static bool has_suffix(const char *text, const char *suffix)
{
    size_t length = strlen(text);

    return length >= strlen(suffix) &&
           same_text(text + length - strlen(suffix), suffix);
}

/** As Node does, it tries a script first, and a module if that fails. */
static const struct function *parse_either(struct puzzle *puzzle,
                                           const char *source)
{
    const struct function *top =
        parse(&puzzle->arena, source, puzzle->is_module, &puzzle->refusal);
    struct refusal as_module = {0};

    if (top != NULL || puzzle->is_module || has_suffix(puzzle->name, ".cjs")) {
        return top;
    }
    puzzle->is_module = true;
    top = parse(&puzzle->arena, source, true, &as_module);
    if (top != NULL || is_before(puzzle->refusal.at, as_module.at)) {
        puzzle->refusal = as_module;
    }
    return top;
}

static const char *decode(struct puzzle *puzzle)
{
    struct text clean = {0};

    text_append(&clean, puzzle->bytes, puzzle->size);
    text_normalize(&clean);

    for (size_t i = 0; i < clean.length; i++) {
        if (clean.bytes[i] == '\r') { /* On its own, it too ends a line. */
            clean.bytes[i] = '\n';
        }
    }
    const char *source =
        from_utf8(&puzzle->arena, text_string(&clean), clean.length);

    text_free(&clean);
    return source;
}

/**
 * Asks for a stack that holds the deepest recursion in any build, and keeps a
 * quarter of it back for what runs between two checks.
 */
static uintptr_t find_stack_end(void)
{
    struct rlimit limit = {0};
    rlim_t most = (rlim_t)64 * 1024 * 1024;

    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = limit.rlim_max < most ? limit.rlim_max : most;
    setrlimit(RLIMIT_STACK, &limit);
    return (uintptr_t)__builtin_frame_address(0) - limit.rlim_cur / 4 * 3;
}

static void locate(struct puzzle *puzzle)
{
    struct arena *arena = &puzzle->arena;
    char buffer[PATH_MAX];
    const char *directory = getcwd(buffer, sizeof buffer) ? buffer : "/";

    puzzle->directory = from_utf8(arena, directory, strlen(directory));
    puzzle->path = resolve_path(arena, puzzle->directory, puzzle->name);
}

bool puzzle_load(struct puzzle *puzzle, const char *name, const char *bytes,
                 size_t size)
{
    *puzzle = (struct puzzle){
        .bytes = bytes,
        .size = size,
        .is_module = has_suffix(name, ".mjs"),
        .allowance = {.steps = MAX_STEPS, .stack_end = find_stack_end()},
    };
    puzzle->name = from_utf8(&puzzle->arena, name, strlen(name));
    locate(puzzle);
    if (size > MAX_SOURCE_BYTES) {
        puzzle->refusal.message = arena_printf(
            &puzzle->arena, "the source is larger than the limit of %d KB",
            MAX_SOURCE_BYTES / 1024);
        return false;
    }
    const struct function *top = parse_either(puzzle, decode(puzzle));

    puzzle->code = top ? compile(&puzzle->arena, top, &puzzle->refusal) : NULL;
    return puzzle->code != NULL;
}

void puzzle_free(struct puzzle *puzzle)
{
    arena_free(&puzzle->arena);
}

/** The explorer compares runs by whole lines of standard output. */
static void pass_on_lines(struct run *run, const char *text)
{
    for (const char *end; (end = strchr(text, '\n')) != NULL; text = end + 1) {
        build_bytes(&run->line, text, (size_t)(end - text));
        TRACE(&run->vm.runtime->loop.core, .kind = TRACE_PRINT,
              .text = built(&run->line));
        run->line.length = 0;
    }
    build(&run->line, text);
}

void write_output(struct vm *vm, const char *text, bool is_error)
{
    struct run *run = run_of(vm);
    const struct core *core = &vm->runtime->loop.core;
    struct print print = {text, is_error, run->now};

    run->printed_bytes += strlen(text);
    if (run->prints.count >= MAX_PRINTS) {
        exceed(vm, "prints", MAX_PRINTS);
    } else if (run->printed_bytes > MAX_OUTPUT) {
        exceed(vm, "MB of output", MAX_OUTPUT / (1024 * 1024));
    }
    spend(vm, 50 + strlen(text));
    print.moment.ms = core->now;
    print.moment.turn = core->turn;
    print.moment.phase = core->phase;
    print.moment.callback = vm->callbacks;
    print.moment.cause = vm->cause;
    print.moment.task = vm->task;
    APPEND(&vm->arena, &run->prints, print);
    if (!is_error) {
        pass_on_lines(run, text);
    }
}

void call_as_task(struct vm *vm, js_value function, js_value self,
                  const js_value *arguments, size_t count)
{
    struct result result = try_invoke(vm, function, self, arguments, count);

    if (result.ending == THREW && !vm->is_stopped) {
        throw_error(vm->runtime, to_library(vm, result.value));
    }
}

static js_value top_level(struct vm *vm)
{
    return new_closure(vm, run_of(vm)->puzzle->code, NULL);
}

static struct outcome module_body(struct runtime *runtime, struct value unused,
                                  void *context)
{
    struct vm *vm = context;

    (void)runtime;
    (void)unused;
    begin_callback(vm, new_cause(vm, FROM_MODULE, "import"));
    run_of(vm)->now.round = 0; /* What it queues is round 1, as for a script. */
    return to_outcome(vm,
                      try_invoke(vm, top_level(vm), js_undefined(), NULL, 0));
}

static void script(struct runtime *runtime, void *context)
{
    struct vm *vm = context;
    js_value scope = get_stored(vm, js_object(vm->global), MODULE_SCOPE_KEY);

    begin_callback(vm, new_cause(vm, FROM_SCRIPT, "script"));
    if (run_of(vm)->puzzle->is_module) {
        heed_library(
            vm, run_module(runtime, (struct handler){module_body, vm, NULL}));
    } else {
        call_as_task(vm, top_level(vm), get_stored(vm, scope, "exports"), NULL,
                     0);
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

static void describe_crash(struct vm *vm, void *context)
{
    const struct process *process = context;
    const char *error = inspect(vm, from_library(vm, process->fatal_error), 2);

    run_of(vm)->crash = arena_printf(&vm->arena, "Uncaught %s\n", error);
}

/** The exit code stands, even if what was thrown cannot be printed. */
static void note_crash(struct run *run)
{
    struct vm *vm = &run->vm;

    run->crash = "Uncaught exception\n";
    vm->is_stopped = false;
    if (!attempt(vm, describe_crash, &vm->runtime->process)) {
        vm->refusal = (struct refusal){0};
    }
}

int run_on(struct run *run, struct puzzle *puzzle, struct runtime *runtime)
{
    struct vm *vm = &run->vm;

    vm_init(vm, runtime, &puzzle->allowance);
    run->puzzle = puzzle;
    run->line.arena = &vm->arena;
    runtime->files.disk = puzzle_disk(puzzle);
    attempt(vm, set_up, NULL);
    run->exit_code = runtime_run(runtime, (struct task){script, vm, NULL});
    if (vm->refusal.message != NULL) {
        return -ECANCELED;
    }
    if (run->line.length > 0) {
        pass_on_lines(run, "\n");
    }
    if (runtime->process.crashed) {
        note_crash(run);
    }
    return run->exit_code;
}

/** A round of microtasks is those that were queued when it began. */
static void follow_trace(void *context, const struct core *core,
                         const struct trace_event *event)
{
    struct run *run = context;
    bool is_microtask =
        event->queue != NULL && same_text(event->queue, "microtasks");

    (void)core;
    run->microtasks += is_microtask && event->kind == TRACE_ADD;
    if (event->kind != TRACE_RUN || run->vm.is_stopped) {
        return;
    }
    run->now.queue = event->queue;
    if (!is_microtask) {
        run->now.round = run->left_in_round > 0 ? run->now.round : 0;
        return;
    }
    if (run->left_in_round == 0) {
        run->now.round++;
        run->left_in_round = run->microtasks;
    }
    run->left_in_round--;
    run->microtasks--;
}

int run_plainly(struct run *run, struct puzzle *puzzle)
{
    struct simulation simulation = {0};
    struct runtime runtime;
    int result =
        runtime_init(&runtime, (struct options){simulated_clock(&simulation),
                                                {follow_trace, run},
                                                .use_poll = true});

    if (result == 0) {
        result = run_on(run, puzzle, &runtime);
        runtime_destroy(&runtime);
    }
    run->vm.runtime = NULL;
    run->vm.arena.on_full = NULL;
    return result;
}

bool has_one_list(const struct run *run)
{
    uint32_t delay = 0;

    for (const struct cause *cause = run->vm.causes; cause;
         cause = cause->older) {
        if (cause->source == FROM_TIMEOUT &&
            same_text(cause->call, "setTimeout") &&
            (delay == 0 || cause->delay == delay)) {
            delay = cause->delay;
        } else if (cause->source >= FROM_TIMEOUT &&
                   cause->source != FROM_EXIT) {
            return false;
        }
    }
    return !run->vm.has_read_clock && !run->has_used_ref;
}

void run_free(struct run *run)
{
    arena_free(&run->vm.arena);
    *run = (struct run){0};
}
