#include "callback_returns.h"
#include "list_members.h"
#include "loop.h"

#include <errno.h>
#include <stdlib.h>

static struct loop loop;
static struct hooks *const hooks = &loop.check;
static struct hook *a, *b, *c, *d;
/** What B's callback does, the first time that it runs. */
static void (*meddle)(void);

static void say(struct loop *given, struct hook *hook)
{
    void (*once)(void) = hook == b ? meddle : NULL;

    note_callback(&given->core);
    note("%s", (char *)hook->context);
    if (once != NULL) {
        meddle = NULL;
        once();
    }
}

static struct hook *new_hook(char *name)
{
    struct hook *hook = malloc(sizeof *hook);

    expect(hook != NULL, "memory for the checker", "none left");
    *hook = (struct hook){.callback = say, .context = name};
    return hook;
}

static void set_up(void)
{
    OK(loop_init(&loop, simulated()));
    a = new_hook("A");
    b = new_hook("B");
    c = new_hook("C");
    d = new_hook("D");
}

static void start(struct hook *hook)
{
    expect_number("the result", hook_start(hooks, hook), 0);
}

static void stop_and_free(struct hook **hook)
{
    hook_stop(hooks, *hook);
    free(*hook);
    *hook = NULL;
}

static void tear_down(int still_active)
{
    expect_number("hooks marked as active", (int64_t)loop.core.alive,
                  still_active);
    expect(list_is_empty(&hooks->list) == (still_active == 0),
           "hooks->list holds the active hooks",
           still_active == 0 ? "it is not empty" : "it is empty");
    expect_called_by("a call by way of call_back()");
    loop_destroy(&loop);
    free(a);
    free(b);
    free(c);
    free(d);
}

static void start_one(void)
{
    set_up();
    start(a);
    expect_output("");
    tear_down(1);
}

static void refusals(void)
{
    set_up();
    a->callback = NULL;
    b->handle.closing = true;
    expect_number("A's result", hook_start(hooks, a), -EINVAL);
    expect_number("B's result", hook_start(hooks, b), -EINVAL);
    tear_down(0);
}

static void stop(void)
{
    set_up();
    start(a);
    hook_stop(hooks, a);
    hook_stop(hooks, a);
    hook_stop(hooks, b);
    hooks_run(hooks);
    expect_output("");
    tear_down(0);
}

static void run_twice(void (*how)(void))
{
    set_up();
    start(a);
    start(b);
    start(c);
    meddle = how;
    hooks_run(hooks);
    if (how != NULL) {
        note("then");
    }
    hooks_run(hooks);
}

static void example(void)
{
    run_twice(NULL);
    expect_example();
    tear_down(3);
}

static void start_again(void)
{
    set_up();
    start(a);
    start(b);
    start(a);
    hooks_run(hooks);
    expect_output("B A");
    tear_down(2);
}

static void free_b(void)
{
    stop_and_free(&b);
}

static void frees_itself(void)
{
    run_twice(free_b);
    expect_output("C B A then C A");
    tear_down(2);
}

static void free_a_and_c(void)
{
    stop_and_free(&a);
    stop_and_free(&c);
}

static void frees_others(void)
{
    run_twice(free_a_and_c);
    expect_output("C B then B");
    tear_down(1);
}

static void start_d(void)
{
    start(d);
}

static void starts_another(void)
{
    run_twice(start_d);
    expect_output("C B A then D C B A");
    tear_down(4);
}

static void restart_b_and_a(void)
{
    hook_stop(hooks, b);
    start(b);
    hook_stop(hooks, a);
    start(a);
}

static void restarts(void)
{
    run_twice(restart_b_and_a);
    expect_output("C B then A B C");
    tear_down(3);
}

static void look_in_the_list(void)
{
    expect_no_links_but(&hooks->list, &a->link, &b->link);
}

static void looked_at_in_mid_phase(void)
{
    set_up();
    start(a);
    start(b);
    meddle = look_in_the_list;
    hooks_run(hooks);
    expect_output("B A");
    tear_down(2);
}

static void hand_over_to_d(void)
{
    stop_and_free(&b);
    start(d);
}

static void last_hands_over(void)
{
    set_up();
    start(b);
    meddle = hand_over_to_d;
    hooks_run(hooks);
    note("then");
    hooks_run(hooks);
    expect_output("B then D");
    tear_down(1);
}

static void stop_own(struct loop *given, struct hook *hook)
{
    note_callback(&given->core);
    hook_stop(hooks, hook);
}

static void crowded(void)
{
    static struct hook crowd[5000];

    set_up();
    for (int i = 0; i < 5000; i++) {
        crowd[i] = (struct hook){.callback = stop_own};
        start(&crowd[i]);
    }
    hooks_run(hooks);
    tear_down(0);
}

const struct scenario scenarios[] = {
    {start_one, "a started hook is on the list, and is marked as active",
     "start A"},
    {refusals, "a hook with no callback, or that is closing, is refused",
     "start A with no callback, and B while it is closing"},
    {stop, "a stop takes an active hook off the list, and ignores any other",
     "start A; stop it twice, and B, which was never started; run the phase"},
    {example, "each turn calls every hook once, the newest first",
     "start A, B and C, and run the phase twice"},
    {start_again, "starting an active hook changes nothing",
     "start A, B and A again, and run the phase"},
    {frees_itself, "a callback may stop and free its own hook",
     "start A, B and C; B frees itself; run the phase twice"},
    {frees_others, "a hook that is stopped before it is reached is not called",
     "start A, B and C; B stops and frees A and C; run the phase twice"},
    {starts_another, "a hook that is started during the phase waits a turn",
     "start A, B and C; B starts D; run the phase twice"},
    {restarts, "a hook that is stopped and started again is the newest",
     "start A, B and C; B stops and starts itself, then A; run the phase "
     "twice"},
    {last_hands_over,
     "the last hook may go, and its successor still waits a turn",
     "B, the only hook, frees itself and starts D; run the phase twice"},
    {crowded, "a phase calls every hook, however many there are",
     "start 5,000 hooks that each stop themselves, and run the phase once"},
    {looked_at_in_mid_phase, "the list holds nothing but hooks",
     "start A and B; B walks the list"},
    {0}};
