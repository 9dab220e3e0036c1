/*
 * The rig's host. The rig and the checker are compiled as the evaluator's own
 * code, apart from the answer. So the answer cannot reach them, a recording
 * marks only its lines, and nothing that it prints can pass for a verdict.
 */
#include "trial.h"

#include "compiler/bytecode.h"
#include "node/node.h"
#include "syntax/tree.h"

/** The text of rig.js. The build generates this. */
extern const unsigned char rig_source[];

static struct trial *trial_of(struct vm *vm)
{
    return CONTAINER_OF(run_of(vm)->puzzle, struct trial, puzzle);
}

static size_t count_argument(const struct call *call)
{
    return (size_t)to_integer(call->vm, argument(call, 0));
}

static js_value begin(const struct call *call)
{
    struct account *account = &trial_of(call->vm)->account;

    account->checks = count_argument(call);
    account->scenario = to_text(call->vm, argument(call, 1));
    return js_undefined();
}

static js_value load(const struct call *call)
{
    struct vm *vm = call->vm;
    js_value scope = get_stored(vm, js_object(vm->global), MODULE_SCOPE_KEY);
    js_value module = get_stored(vm, scope, "module");

    invoke(vm, top_level(vm), get_stored(vm, scope, "exports"), NULL, 0);
    return get(vm, module, "exports");
}

static js_value choose(const struct call *call)
{
    struct trial *trial = trial_of(call->vm);
    struct account *account = &trial->account;
    struct fork fork = {.count = count_argument(call)};

    if (fork.count > 1 && account->forks == trial->path.count &&
        account->story.count < trial->story_to_beat) {
        APPEND(&trial->puzzle.arena, &trial->path, fork);
    }
    if (fork.count > 1 && account->forks < trial->path.count) {
        fork = trial->path.items[account->forks++];
    }
    return js_number((double)fork.taken);
}

/** The story is printed too, so that the player shows it as it unfolds. */
static js_value tell(const struct call *call)
{
    struct vm *vm = call->vm;
    const struct run *run = run_of(vm);
    const char *clause = to_text(vm, argument(call, 0));
    const char *line = arena_printf(&vm->arena, "%s\n", clause);

    write_output(vm, line, false);
    APPEND(&vm->arena, &trial_of(vm)->account.story, line);

    long step = run->prints.items[run->prints.count - 1].step;

    if (step >= 0) {
        vm->recording.steps.items[step].text =
            arena_printf(&vm->arena, "The checker notes: %s.", clause);
    }
    return js_undefined();
}

static js_value delay(const struct call *call)
{
    int timer = timers_next_delay(&call->vm->runtime->loop.timers);
    int ms = -1;

    for (const struct cause *cause = call->vm->causes; cause != NULL && ms != 0;
         cause = cause->older) {
        if (cause->fate <= QUEUED && cause->source >= FROM_TIMEOUT &&
            cause->source <= FROM_HASH) {
            ms = cause->source == FROM_IMMEDIATE ? 0 : timer > 1 ? timer : 1;
        }
    }
    return js_number(ms);
}

static js_value timers_left(const struct call *call)
{
    int count = 0;

    for (const struct cause *cause = call->vm->causes; cause != NULL;
         cause = cause->older) {
        count +=
            cause->fate <= QUEUED && !cause->is_unreferenced &&
            (cause->source == FROM_TIMEOUT || cause->source == FROM_INTERVAL);
    }
    return js_number(count);
}

static js_value turn(const struct call *call)
{
    return js_number((double)call->vm->scope->core->turn);
}

static js_value block(const struct call *call)
{
    core_block(call->vm->scope->core, count_argument(call));
    return js_undefined();
}

static js_value finish(const struct call *call)
{
    struct vm *vm = call->vm;
    struct account *account = &trial_of(vm)->account;

    account->problem = to_text(vm, argument(call, 1));
    account->threw = call->count > 2;
    account->rule = to_text(vm, argument(call, 0));
    scope_halt(vm->scope);
    heed_stop(vm);
    return js_undefined();
}

static js_value run_rig(const struct call *call)
{
    static const struct method natives[] = {{"begin", begin, 0},
                                            {"load", load, 0},
                                            {"choose", choose, 0},
                                            {"tell", tell, 0},
                                            {"delay", delay, 0},
                                            {"block", block, 0},
                                            {"finish", finish, 0},
                                            {"turn", turn, 0},
                                            {"timersLeft", timers_left, 0},
                                            {0}};
    struct vm *vm = call->vm;
    const struct trial *trial = trial_of(vm);
    struct js_object *host = new_plain(vm);

    vm->has_checker = true;
    add_methods(vm, host, natives);
    define(vm, host, "check", js_number((double)trial->path.check), 0);
    return invoke(vm, new_closure(vm, trial->rig, NULL), js_object(host), NULL,
                  0);
}

static js_value drive(struct vm *vm)
{
    return new_native(vm, "", run_rig, 0, js_undefined());
}

bool trial_rig(struct trial *trial, const char *checker)
{
    struct arena *arena = &trial->puzzle.arena;
    const struct function *tree = parse_own(
        arena, arena_printf(arena,
                            "((module) => {%s\nreturn module.exports;})({})("
                            "this, "
                            "((module) => {%s\nreturn module.exports;})({}));",
                            (const char *)rig_source,
                            from_utf8(arena, checker, strlen(checker))));

    trial->puzzle.driver = drive;
    trial->rig = tree ? compile(arena, tree, &(struct refusal){0}) : NULL;
    return trial->rig != NULL;
}

void trial_play(struct trial *trial, struct run *run, bool is_recorded)
{
    trial->account = (struct account){.scenario = ""};
    run_prepare(run, &trial->puzzle, (struct pace){0}, STEPS_OF_ORDER);
    run->vm.recording.is_on = is_recorded;
    run_alone(run);
}
