#include "checker.h"
#include "exercise.h"
#include "sample.h"

static int changes_while_drawing;

static void draw(struct runtime *runtime, struct view *view)
{
    console_log(runtime, "draw");
    if (changes_while_drawing > 0) {
        changes_while_drawing--;
        view_changed(runtime, view);
    }
}

static void change(struct runtime *runtime, void *view)
{
    view_changed(runtime, view);
}

static void change_around_another(struct runtime *runtime, void *view)
{
    static struct microtask other;

    other = (struct microtask){.task = say("other")};
    view_changed(runtime, view);
    microtasks_link(&runtime->microtasks, &other);
    view_changed(runtime, view);
}

static void change_now_and_later(struct runtime *runtime, void *view)
{
    view_changed(runtime, view);
    OK(set_immediate(runtime, say("immediate")));
    OK(set_immediate(runtime, (struct task){change, view, NULL}));
}

static void run(void (*main_script)(struct runtime *, void *))
{
    struct runtime runtime;
    struct view view = {.draw = draw};

    OK(runtime_init(&runtime, simulated()));
    OK(runtime_run(&runtime, (struct task){main_script, &view, NULL}));
    runtime_destroy(&runtime);
}

static void example(void)
{
    run(change_around_another);
    expect_example();
}

static void later(void)
{
    run(change_now_and_later);
    expect_output("draw immediate draw");
}

static void during(void)
{
    changes_while_drawing = 1;
    run(change);
    expect_output("draw draw");
}

const struct scenario scenarios[] = {
    {example, "many changes give one redraw, and no other microtask is lost",
     "change the view, queue another microtask, change the view again"},
    {later, "a change after a redraw gets another",
     "change the view in the script, and again in the second of two "
     "immediates"},
    {during, "a change during a redraw gets another",
     "the first redraw changes the view"},
    {0}};
