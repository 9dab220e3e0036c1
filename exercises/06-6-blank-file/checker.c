/* Each program is run twice, in one make-believe world of time and input: on
 * the book's runtime, which is tested against Node, and on the learner's loop.
 */
#include "checker.h"
#include "exercise.h"
#include "plans.h"
#include "queue_names.h"
#include "runtime.h"

#include <poll.h>
#include <setjmp.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    PROGRAMS_PER_CHECK = 600,
    MOST_LOOKS = 5000, /* At the clock or the descriptor, in one program. */
    ORIGIN_MS = 86400000
};

/** What a program printed. */
struct order {
    char text[4 * MOST_STATEMENTS + 64];
};

static struct world {
    const struct plan *plan;
    struct my_loop *own;     /* The learner's loop, if it is their turn. */
    struct runtime *runtime; /* The book's, if it is not. */
    struct watcher watcher;
    long now;
    long arrival; /* When the input does, or -1 until it is asked for. */
    int drag;     /* How many ms each statement takes. */
    int looks;
    struct order order;
} world;

static int input[2];
static jmp_buf way_out;

static void print(const char *words)
{
    size_t length = strlen(world.order.text);

    snprintf(world.order.text + length, sizeof world.order.text - length,
             "%s%s", length > 0 ? " " : "", words);
}

static _Noreturn void abandon(const char *reason)
{
    print(reason);
    longjmp(way_out, 1);
}

static void count_look(void)
{
    if (++world.looks > MOST_LOOKS) {
        abandon("(and then it spins)");
    }
}

int __wrap_clock_gettime(clockid_t clock, struct timespec *time)
{
    long ms = ORIGIN_MS + world.now;

    (void)clock;
    count_look();
    *time = (struct timespec){ms / 1000, ms % 1000 * 1000000};
    return 0;
}

/** Lets time pass, and returns whether the input is there, if it is watched. */
static bool wait_for_input(bool is_watched, int timeout)
{
    bool arrives = is_watched && world.arrival >= 0 &&
                   (timeout < 0 || world.arrival <= world.now + timeout);

    if (!arrives && timeout < 0) {
        abandon("(and then it waits for ever)");
    }
    world.now = !arrives                    ? world.now + timeout
                : world.arrival > world.now ? world.arrival
                                            : world.now;
    return arrives;
}

int __wrap_poll(struct pollfd *slots, nfds_t count, int timeout)
{
    struct pollfd *watched = NULL;

    count_look();
    for (nfds_t i = 0; i < count; i++) {
        slots[i].revents = 0;
        if (slots[i].fd == input[0] && (slots[i].events & POLLIN) != 0) {
            watched = &slots[i];
        }
    }
    if (!wait_for_input(watched != NULL, timeout) || watched == NULL) {
        return 0;
    }
    watched->revents = POLLIN;
    return 1;
}

static uint64_t runtimes_time(void *unused, enum clock_reason reason)
{
    (void)unused;
    (void)reason;
    return (uint64_t)(ORIGIN_MS + world.now);
}

/** The pipe is always readable, so the kernel is asked only when it may tell.
 */
static int runtimes_wait(void *unused, int timeout, kernel_wait *ask,
                         void *poller)
{
    (void)unused;
    return wait_for_input(world.watcher.handle.active, timeout) ? ask(poller, 0)
                                                                : 0;
}

int __real_loop_init(struct loop *loop, struct options options);

int __wrap_loop_init(struct loop *loop, struct options options)
{
    if (world.runtime == NULL) {
        show_program("");
        fail("a loop that is yours, and not the book's",
             "a call of the book's loop_init() or runtime_init()");
    }
    return __real_loop_init(loop, options);
}

/* So that the functions can be written one at a time. The learner's win. */
#define UNTIL_WRITTEN(type, name, ...)                                         \
    __attribute__((weak)) type name(__VA_ARGS__)                               \
    {                                                                          \
        abandon("(" #name "() is missing)");                                   \
    }

// NOLINTBEGIN(misc-unused-parameters)
UNTIL_WRITTEN(struct my_loop *, my_loop_new, void)
UNTIL_WRITTEN(void, my_loop_run, struct my_loop *loop)
UNTIL_WRITTEN(void, my_loop_free, struct my_loop *loop)
UNTIL_WRITTEN(void, my_next_tick, struct my_loop *loop, struct my_task task)
UNTIL_WRITTEN(void, my_queue_microtask, struct my_loop *loop,
              struct my_task task)
UNTIL_WRITTEN(void, my_set_immediate, struct my_loop *loop, struct my_task task)
UNTIL_WRITTEN(void, my_set_timeout, struct my_loop *loop, struct my_task task,
              int ms)
UNTIL_WRITTEN(void, my_on_input, struct my_loop *loop, struct my_task task,
              int fd)
// NOLINTEND(misc-unused-parameters)

static void perform(int index, int end);

static void on_own_loop(void *statement)
{
    int index = (int)((struct statement *)statement - world.plan->statements);

    if (strlen(world.order.text) > (size_t)4 * MOST_STATEMENTS) {
        abandon("(and so on)");
    }
    print((char[]){letter_of(world.plan, index), '\0'});
    perform(index + 1, end_of(world.plan, index));
}

static void on_runtime(struct runtime *runtime, void *statement)
{
    (void)runtime;
    on_own_loop(statement);
}

static void on_readable(struct loop *loop, struct watcher *watcher, int ready)
{
    (void)ready;
    watcher_stop(&loop->poller, watcher);
    scope_call(&world.runtime->scope, QUEUE_WATCHERS,
               (struct task){.run = on_runtime, .context = watcher->context});
}

static void ask_runtime(struct runtime *runtime, struct statement *statement)
{
    struct task task = {.run = on_runtime, .context = statement};

    if (statement->deed == DO_TICK) {
        OK(next_tick(runtime, task));
    } else if (statement->deed == DO_MICROTASK) {
        OK(queue_microtask(runtime, task));
    } else if (statement->deed == DO_IMMEDIATE) {
        OK(set_immediate(runtime, task));
    } else if (statement->deed == DO_TIMEOUT) {
        OK(set_timeout(runtime, task, statement->ms));
    } else {
        world.watcher = (struct watcher){
            .callback = on_readable, .context = statement, .fd = input[0]};
        OK(watcher_start(&runtime->loop.poller, &world.watcher, READABLE));
    }
}

static void ask_own_loop(struct my_loop *loop, struct statement *statement)
{
    struct my_task task = {on_own_loop, statement};

    if (statement->deed == DO_TICK) {
        my_next_tick(loop, task);
    } else if (statement->deed == DO_MICROTASK) {
        my_queue_microtask(loop, task);
    } else if (statement->deed == DO_IMMEDIATE) {
        my_set_immediate(loop, task);
    } else if (statement->deed == DO_TIMEOUT) {
        my_set_timeout(loop, task, statement->ms);
    } else {
        my_on_input(loop, task, input[0]);
    }
}

static void perform(int index, int end)
{
    for (; index < end; index = end_of(world.plan, index)) {
        struct statement *statement =
            (struct statement *)&world.plan->statements[index];

        world.now += world.drag;
        world.arrival =
            statement->deed == DO_INPUT ? statement->ms : world.arrival;
        if (statement->deed == DO_BUSY) {
            world.now += statement->ms;
        } else if (world.runtime != NULL) {
            ask_runtime(world.runtime, statement);
        } else {
            ask_own_loop(world.own, statement);
        }
    }
}

static void script(struct runtime *runtime, void *unused)
{
    (void)runtime;
    (void)unused;
    perform(0, world.plan->count);
}

static struct order nodes_order(const struct plan *plan, int drag)
{
    struct options options = {
        .clock = {.read = runtimes_time, .wait = runtimes_wait},
        .use_poll = true};
    struct runtime runtime;

    world = (struct world){
        .plan = plan, .runtime = &runtime, .arrival = -1, .drag = drag};
    OK(runtime_init(&runtime, options));
    OK(runtime_run(&runtime, (struct task){.run = script}));
    runtime_destroy(&runtime);
    world.runtime = NULL;
    world.plan = NULL;
    return world.order;
}

static void show_plan(const struct plan *plan)
{
    static char source[4096];
    FILE *to = fmemopen(source, sizeof source, "w");

    expect(to != NULL, "memory for the checker", "none left");
    write_plan(to, plan);
    fclose(to);
    show_program(source);
}

/** A loop that is abandoned is not freed, but then the check fails anyway. */
static struct order own_order(const struct plan *plan)
{
    show_plan(plan); /* In case it crashes. */
    world = (struct world){.plan = plan, .arrival = -1};
    if (setjmp(way_out) == 0) {
        world.own = my_loop_new();
        perform(0, plan->count);
        my_loop_run(world.own);
        my_loop_free(world.own);
    }
    world.plan = NULL;
    return world.order;
}

/** If a little slowness changes its order, Node itself could print either. */
static bool is_race(const struct plan *plan, const struct order *order)
{
    return strcmp(nodes_order(plan, 1).text, order->text) != 0 ||
           strcmp(nodes_order(plan, 5).text, order->text) != 0;
}

static bool goes_wrong(const struct plan *plan)
{
    struct order right = nodes_order(plan, 0);

    return strcmp(own_order(plan).text, right.text) != 0 &&
           !is_race(plan, &right);
}

static void cut_down(struct plan *plan)
{
    for (int attempt = 0; attempt < 2 * plan->count; attempt++) {
        struct plan smaller = without(plan, attempt / 2, attempt % 2);

        if (smaller.count > 0 && goes_wrong(&smaller)) {
            *plan = smaller;
            attempt = -1;
        }
    }
}

static void try_programs(enum deed last)
{
    OK(pipe(input));
    OK(write(input[1], "\n", 1));
    for (int i = 0; i < PROGRAMS_PER_CHECK; i++) {
        struct plan plan = make_plan(last);

        if (goes_wrong(&plan)) {
            cut_down(&plan);
            struct order right = nodes_order(&plan, 0);

            expect_text(own_order(&plan).text, right.text);
            fail("one order for one program", "another, the second time");
        }
    }
    show_program("");
    close(input[0]);
    close(input[1]);
}

static void drains(void)
{
    try_programs(DO_MICROTASK);
}

static void with_immediates(void)
{
    try_programs(DO_IMMEDIATE);
}

static void with_timers(void)
{
    try_programs(DO_TIMEOUT);
}

static void with_slow_code(void)
{
    try_programs(DO_BUSY);
}

static void with_input(void)
{
    try_programs(DO_INPUT);
}

static void say(void *digits)
{
    note("%c", *(char *)digits);
}

static void fan_out(void *context)
{
    char *digits = context;

    say(digits);
    my_set_timeout(world.own, (struct my_task){say, digits + 1}, 100);
    my_set_immediate(world.own, (struct my_task){say, digits + 2});
    my_next_tick(world.own, (struct my_task){say, digits + 3});
}

static void run_puzzle(void)
{
    world.own = my_loop_new();
    my_set_immediate(world.own, (struct my_task){fan_out, "1234"});
    my_next_tick(world.own, (struct my_task){fan_out, "5678"});
    say("9");
    my_loop_run(world.own);
    my_loop_free(world.own);
}

static void example(void)
{
    world = (struct world){.arrival = -1};
    if (setjmp(way_out) != 0) {
        fail("a loop that ends", world.order.text);
    }
    run_puzzle();
    expect_example();
}

static const char as_node[] = "every program prints what it would on Node";

const struct scenario scenarios[] = {
    {drains, as_node, "programs with ticks and microtasks"},
    {with_immediates, as_node, "programs with drains and immediates"},
    {with_timers, as_node, "programs with drains, immediates and timers"},
    {example, as_node, "the puzzle of the nine numbers"},
    {with_slow_code, as_node, "programs with slow code too"},
    {with_input, as_node, "programs with a descriptor too"},
    {0}};
