#include "checker.h"
#include "exercise.h"

static struct browser browser;
static int slices_left;

static void print_time(struct runtime *runtime, void *label)
{
    (void)runtime;
    note("%s at %d", (char *)label, (int)observed.simulation.now);
}

static void slice(struct runtime *runtime, void *context)
{
    static bool running;

    expect(!running, "each slice to run later", "one inside another");
    running = true;
    core_block(&browser.core, 1);
    if (--slices_left > 0) {
        OK(continue_later(&browser, (struct task){slice, context, NULL}));
    } else {
        print_time(runtime, "done");
    }
    running = false;
}

static void arrive(struct loop *loop, struct timer *timer)
{
    bool is_click = timer->context == NULL;
    struct task listener = {print_time, is_click ? "click" : "message", NULL};

    (void)loop;
    OK(web_event_queue(&browser.queues,
                       is_click ? SOURCE_INPUT : SOURCE_MESSAGE,
                       (struct web_event){NULL, &listener, 1}));
}

static void run(int slices, uint64_t arrival, bool is_click)
{
    struct timer outside = {.callback = arrive,
                            .context = is_click ? NULL : &browser};

    slices_left = slices;
    browser_init(&browser, simulated());
    OK(timer_start(&browser.timers, &outside, arrival));
    OK(browser_run(&browser, (struct task){.run = slice}));
    browser_destroy(&browser);
}

static void example(void)
{
    run(40, 5, true);
    expect_example();
}

static void late_click(void)
{
    run(100, 83, true);
    expect_output("click at 83 | done at 100");
}

static void other_work(void)
{
    run(20, 10, false);
    expect_output("message at 11 | done at 20");
}

const struct scenario scenarios[] = {
    {example, "a click is answered between slices, and no time is wasted",
     "40 slices of 1 ms; a click at 5"},
    {late_click, "the same holds however long the job has run",
     "100 slices; a click at 83"},
    {other_work, "the job takes its turn with other tasks",
     "20 slices; a message arrives at 10, behind the eleventh"},
    {0}};
