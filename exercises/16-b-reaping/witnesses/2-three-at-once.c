#include "sample.h"
#include "with_children.h"

#include <sys/wait.h>

static void count_exit(struct loop *loop, struct child *child)
{
    static int reaped;

    (void)child;
    print_line(&loop->core, "%d", ++reaped);
}

void script(struct runtime *runtime, void *context)
{
    static struct child a, b, c;
    struct child *three[] = {&a, &b, &c};
    struct children *children = use_children(runtime);
    sigset_t sigchld;
    siginfo_t info;

    (void)context;
    sigemptyset(&sigchld);
    sigaddset(&sigchld, SIGCHLD);
    sigprocmask(SIG_BLOCK, &sigchld, NULL); /* So that the three are merged. */
    for (int i = 0; i < 3; i++) {
        *three[i] =
            (struct child){.on_exit = count_exit,
                           .stdio = {CHILD_IGNORE, CHILD_IGNORE, CHILD_IGNORE}};
        MUST(child_spawn(children, three[i], (char *[]){"true", NULL}));
        MUST(waitid(P_PID, (id_t)three[i]->pid, &info, WEXITED | WNOWAIT));
    }
    sigprocmask(SIG_UNBLOCK, &sigchld, NULL);
}
