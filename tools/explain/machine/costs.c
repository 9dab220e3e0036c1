/*
 * The clock counts whole milliseconds, and most races turn on less. So a timed
 * run keeps the fraction here, and moves the clock when that passes 1.
 * tests/measure_costs.js measures the figures.
 */
#include "machine/vm.h"

#include "scope.h"

#include <math.h>

/* The first few times are slow: code is loaded, and compiled, on demand. */
static const struct {
    enum expense expense;
    uint64_t cold_count;
    double cold_ms, warm_ms;
} chores[CHORES] = {
    [PRINT_FIRST] = {FIRST_PRINT, 1, FIRST_PRINT_MS, 0},
    [PRINT_EARLY] = {OVERHEAD, 12, 0.06, 0},
    [PRINT_LINE] = {COMPUTING, 0, 0, 0.02},
    [PRINT_OBJECT] = {OVERHEAD, 1, 1.8, 0.05},
    [START_CALLBACK] = {OVERHEAD, 2, 0.13, 0.004},
    [FIRST_DRAIN] = {OVERHEAD, 1, 0.4, 0},
    [WAKE_UP] = {OVERHEAD, 1, 0.25, 0.1},
    [RUN_TASK] = {OVERHEAD, 2, 0.15, 0.01},
    [RUN_HOT_IMMEDIATE] = {TURNING, 1000, 0.004, 0.0015},
    [RUN_TICK] = {COMPUTING, 1000, 0.004, 0.00025},
    [RUN_MICROTASK] = {COMPUTING, 1000, 0.001, 0.00008},
    [RUN_STEPS] = {COMPUTING, 10, 0.1, 0.01},
    [RUN_LAP] = {COMPUTING, 200000, 8e-6, 4e-7},
    [MAKE_OBJECTS] = {COMPUTING, 0, 0, 0.2},
    [BEGIN_FILE_REQUEST] = {FILE_JOBS, 1, 0.3, 0.02},
    [BEGIN_READ] = {FILE_JOBS, 1, 0.35, 0},
    [REPORT_JOB] = {FILE_JOBS, 4, 0.08, 0.02},
    [LOAD_FS_PROMISES] = {LOADING, 1, 6, 0},
    [LOAD_CRYPTO] = {LOADING, 1, 15, 0},
    [LOAD_PERF_HOOKS] = {LOADING, 1, 3, 0},
    [LOAD_LOCALE] = {LOADING, 1, 15, 0},
};

/** A linear congruential generator, of which only the top bits are used. */
double next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (double)((*state ^ *state << 21) >> 11) * 0x1p-53;
}

void begin_costs(struct costs *costs, struct pace pace)
{
    /* Multiples of the golden ratio spread evenly, however few are taken. */
    double start = fmod(0.5 + pace.seed * 0.6180339887, 1);

    *costs = (struct costs){.pace = pace,
                            .noise = pace.seed,
                            .fraction =
                                pace.is_timed && !pace.is_aligned ? start : 0};
}

double estimate(struct vm *vm, enum expense expense, double ms)
{
    const struct pace *pace = &vm->costs.pace;

    if (expense != OVERHEAD && expense == pace->varied &&
        (pace->line == 0 || pace->line == vm->at.line)) {
        ms *= pace->factor;
    } else if (expense < LOADING && !pace->is_timed) {
        return 0;
    }
    return pace->seed == 0 ? ms
                           : ms * (0.8 + 0.4 * next_random(&vm->costs.noise));
}

void add_bill(struct vm *vm, enum expense expense, double ms)
{
    struct costs *costs = &vm->costs;
    size_t i = 0;

    while (i < costs->bill_count && (costs->bills[i].expense != expense ||
                                     costs->bills[i].line != vm->at.line)) {
        i++;
    }
    if (i == costs->bill_count && i < COUNT_OF(costs->bills)) {
        costs->bills[costs->bill_count++] =
            (struct bill){expense, vm->at.line, 0};
    }
    if (i < costs->bill_count) {
        costs->bills[i].ms += ms;
    }
}

void take_time(struct vm *vm, enum expense expense, double ms)
{
    struct costs *costs = &vm->costs;
    /* A task's work has its own sum, so to scale it changes nothing else. */
    double *owed =
        expense >= LOADING && expense != TURNING && costs->pace.seed == 0
            ? &costs->work
            : &costs->fraction;

    *owed += estimate(vm, expense, ms);
    if (*owed >= 1) {
        double whole = floor(*owed);

        *owed -= whole;
        core_block(vm->scope->core, (uint64_t)whole);
        add_bill(vm, expense, whole);
    }
}

void do_chore(struct vm *vm, enum chore chore, uint64_t count)
{
    uint64_t done = vm->costs.done[chore];
    uint64_t cold =
        done < chores[chore].cold_count ? chores[chore].cold_count - done : 0;

    cold = cold < count ? cold : count;
    vm->costs.done[chore] += count;
    take_time(vm, chores[chore].expense,
              (double)cold * chores[chore].cold_ms +
                  (double)(count - cold) * chores[chore].warm_ms);
}

void charge_objects(struct vm *vm, unsigned count)
{
    vm->costs.objects += count;
    if (vm->costs.objects >= OBJECTS_IN_CHORE && !vm->is_stopped) {
        vm->costs.objects -= OBJECTS_IN_CHORE;
        do_chore(vm, MAKE_OBJECTS, 1);
    }
}

/** An incident's checker keeps its own time, and spins to do so. */
static bool are_immediates_hot(const struct vm *vm)
{
    return (vm->costs.immediates > COLD_IMMEDIATES ||
            vm->costs.chain > COLD_TURNS) &&
           !vm->has_checker;
}

void charge_immediate(struct vm *vm)
{
    vm->costs.immediates++;
    if (!are_immediates_hot(vm)) {
        do_chore(vm, START_CALLBACK, 1);
    }
}

static enum chore chore_of_immediate(struct vm *vm)
{
    struct costs *costs = &vm->costs;
    uint64_t turn = vm->scope->core->turn;

    if (turn != costs->chain_turn) {
        costs->chain = turn == costs->chain_turn + 1 ? costs->chain + 1 : 1;
        costs->chain_turn = turn;
    }
    return are_immediates_hot(vm) ? RUN_HOT_IMMEDIATE : RUN_TASK;
}

void charge_callback(struct vm *vm, enum source source)
{
    if (is_drained(source)) {
        do_chore(vm, source == FROM_TICK ? RUN_TICK : RUN_MICROTASK, 1);
    } else if (source > FROM_MODULE) {
        vm->costs.work = 0;
        do_chore(vm,
                 source == FROM_IMMEDIATE ? chore_of_immediate(vm) : RUN_TASK,
                 1);
    }
}
