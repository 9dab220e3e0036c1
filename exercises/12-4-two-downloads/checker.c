#include "checker.h"
#include "exercise.h"

static struct runtime runtime;

static int now(void)
{
    return (int)observed.simulation.now;
}

static void run(void (*script)(struct runtime *, void *))
{
    OK(runtime_init(&runtime, simulated()));
    int code = (int)OK(runtime_run(&runtime, (struct task){.run = script}));

    note("code %d at %d", code, now());
    runtime_destroy(&runtime);
}

static void at(int ms, void (*action)(struct runtime *, void *))
{
    OK(set_timeout(&runtime, (struct task){.run = action}, ms));
}

#define STEP(name)                                                             \
    static void name(__attribute__((unused)) struct runtime *unused,           \
                     __attribute__((unused)) void *context)

struct download {
    struct promise *promise;
    struct outcome outcome;
};

void show(struct runtime *caller, const char *prefix, struct value text)
{
    console_log(caller, "%s%s at %d", prefix, text.text, now());
}

STEP(arrive)
{
    const struct download *download = context;

    resolver_use((struct resolver){download->promise, 0}, download->outcome);
    promise_release(download->promise);
}

static struct promise *fetch(struct download *download, int ms,
                             struct outcome outcome)
{
    download->promise = promise_keep(promise_new(&runtime.promises));
    download->outcome = outcome;
    OK(set_timeout(&runtime, (struct task){arrive, download, NULL}, ms));
    return download->promise;
}

static void start(int page_ms, bool page_arrives, int picture_ms,
                  bool picture_arrives)
{
    static struct download page, picture;
    struct promise *first = fetch(&page, page_ms,
                                  page_arrives ? returns(text_value("page"))
                                               : throws(text_value("no page")));
    struct promise *second =
        fetch(&picture, picture_ms,
              picture_arrives ? returns(text_value("picture"))
                              : throws(text_value("no picture")));

    expect(show_both(&runtime, first, second) != NULL, "a promise", "NULL");
}

STEP(reject_another)
{
    promise_rejected(&runtime.promises, text_value("unrelated"));
}

STEP(example_script)
{
    start(50, true, 10, false);
}

static void example(void)
{
    run(example_script);
    expect_example();
}

STEP(both_arrive_script)
{
    start(10, true, 50, true);
}

static void both_arrive(void)
{
    run(both_arrive_script);
    expect_output("page at 10 | picture at 50 | code 0 at 50");
}

STEP(overtaken_script)
{
    start(50, true, 10, true);
}

static void overtaken(void)
{
    run(overtaken_script);
    expect_output("page at 50 | picture at 50 | code 0 at 50");
}

STEP(both_fail_script)
{
    start(10, false, 50, false);
}

static void both_fail(void)
{
    run(both_fail_script);
    expect_output("sorry: no page at 10 | code 0 at 50");
}

STEP(unrelated_script)
{
    start(10, true, 50, true);
    at(20, reject_another);
}

static void unrelated(void)
{
    run(unrelated_script);
    expect_output("page at 10 | code 1 at 20");
}

const struct scenario scenarios[] = {
    {example, "a failure is shown in its turn, and does not end the process",
     "the page arrives at 50 ms; the picture fails at 10"},
    {both_arrive, "each is shown as soon as its turn has come",
     "the page arrives at 10 ms, and the picture at 50"},
    {overtaken, "the first is shown first",
     "the page arrives at 50 ms, and the picture at 10"},
    {both_fail, "a failure that is never awaited does not end the process",
     "the page fails at 10 ms, and the picture at 50"},
    {unrelated, "other unhandled rejections are still fatal",
     "reject an unrelated promise at 20 ms"},
    {0}};
