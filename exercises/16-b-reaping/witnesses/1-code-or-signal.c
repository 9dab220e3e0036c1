#include "sample.h"
#include "with_children.h"

static void run(struct children *children, struct child *child, char *command,
                void (*on_exit)(struct loop *, struct child *))
{
    *child =
        (struct child){.on_exit = on_exit,
                       .stdio = {CHILD_IGNORE, CHILD_IGNORE, CHILD_IGNORE}};
    MUST(child_spawn(children, child, (char *[]){"sh", "-c", command, NULL}));
}

static void print_signal(struct loop *loop, struct child *child)
{
    print_line(&loop->core, child->signal == SIGKILL ? "SIGKILL" : "null");
}

static void print_code(struct loop *loop, struct child *child)
{
    static struct child second;

    print_line(&loop->core, "code %d", child->code);
    run(child->children, &second, "kill -9 $$", print_signal);
}

void script(struct runtime *runtime, void *context)
{
    static struct child first;

    (void)context;
    run(use_children(runtime), &first, "exit 3", print_code);
}
