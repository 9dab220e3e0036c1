#include "child_parts.h"
#include "list_members.h"
#include "real_events.h"

#include <errno.h>
#include <stdlib.h>

static void print_exit(struct loop *loop, struct child *child)
{
    if (child->code == -ECHILD) {
        print_line(&loop->core, "%s: code -ECHILD, signal %d", child->name,
                   child->signal);
    } else {
        print_line(&loop->core, "%s: code %d, signal %d", child->name,
                   child->code, child->signal);
    }
}

static void free_child(struct loop *loop, struct child *child)
{
    (void)loop;
    free(child);
}

static struct child *spawn(const char *name, char *command,
                           enum child_stdio output)
{
    struct child *child = malloc(sizeof *child);

    *child = (struct child){.on_exit = print_exit,
                            .on_close = free_child,
                            .name = name,
                            .stdio = {CHILD_IGNORE, output, CHILD_IGNORE}};
    OK(child_spawn(&rig.children, child,
                   (char *[]){"sh", "-c", command, NULL}));
    return child;
}

static void await_zombie(pid_t pid)
{
    siginfo_t info;

    while (waitid(P_PID, (id_t)pid, &info, WEXITED | WNOWAIT) < 0 &&
           errno == EINTR) {
        /* SIGCHLD itself may interrupt the wait. */
    }
}

/** Returns a child that has ended, and is waiting to be reaped. */
static struct child *zombie(const char *name, char *command)
{
    struct child *child = spawn(name, command, CHILD_IGNORE);

    await_zombie(child->pid);
    return child;
}

static void example(void)
{
    rig_start();
    zombie("a", "exit 3");
    rig_settle();
    expect_example();
    children_reap(&rig.children);
    rig_finish();
}

static void several(void)
{
    rig_start();
    zombie("a", "exit 0");
    zombie("b", "kill -9 $$");
    zombie("c", "exit 255");
    children_reap(&rig.children);
    expect_output(
        "a: code 0, signal 0 | b: code -1, signal 9 | c: code 255, signal 0");
    rig_finish();
}

static void still_running(void)
{
    rig_start();
    spawn("a", RIG_AWAIT_GO, CHILD_IGNORE);
    zombie("b", "exit 2");
    children_reap(&rig.children);
    rig_touch("go");
    rig_await_end();
    expect_output("b: code 2, signal 0 | a: code 0, signal 0");
    rig_finish();
}

static void only_once(void)
{
    rig_start();
    await_zombie(spawn("a", "exit 1", CHILD_PIPE)->pid);
    children_reap(&rig.children);
    zombie("b", "exit 2");
    children_reap(&rig.children);
    expect_output("a: code 1, signal 0 | b: code 2, signal 0");
    rig_await_end();
    rig_finish();
}

static void strangers(void)
{
    pid_t other = fork();

    if (other == 0) {
        _exit(7);
    }
    await_zombie((pid_t)OK(other));
    rig_start();
    zombie("a", "exit 3");
    children_reap(&rig.children);
    expect(waitpid(other, NULL, WNOHANG) == other,
           "the other child still there to be reaped", "it has gone");
    expect_example();
    rig_finish();
}

static void stolen(void)
{
    rig_start();
    waitpid(zombie("a", "exit 1")->pid, NULL, 0);
    zombie("b", "exit 2");
    children_reap(&rig.children);
    expect_output("a: code -ECHILD, signal 0 | b: code 2, signal 0");
    rig_finish();
}

static void spawn_another(struct loop *loop, struct child *child)
{
    print_exit(loop, child);
    zombie("new", "exit 0");
}

static void newcomers(void)
{
    rig_start();
    zombie("a", "exit 1")->on_exit = spawn_another;
    zombie("b", "exit 2")->on_exit = spawn_another;
    children_reap(&rig.children);
    expect_output("a: code 1, signal 0 | b: code 2, signal 0");
    children_reap(&rig.children);
    expect_output("new: code 0, signal 0 | new: code 0, signal 0");
    rig_finish();
}

static void newcomer_behind_a_survivor(void)
{
    rig_start();
    zombie("a", "exit 1")->on_exit = spawn_another;
    spawn("b", RIG_AWAIT_GO, CHILD_IGNORE);
    children_reap(&rig.children);
    expect_output("a: code 1, signal 0");
    children_reap(&rig.children);
    rig_touch("go");
    rig_await_end();
    expect_output("new: code 0, signal 0 | b: code 0, signal 0");
    rig_finish();
}

static void look_in_the_list(struct loop *loop, struct child *child)
{
    print_exit(loop, child);
    expect_no_links_but(&rig.children.list, &child->link, &child->link);
}

static void looked_at_by_a_callback(void)
{
    rig_start();
    zombie("a", "exit 0")->on_exit = look_in_the_list;
    children_reap(&rig.children);
    expect_output("a: code 0, signal 0");
    rig_finish();
}

const struct scenario scenarios[] = {
    {example, "a child that has ended is reaped, and may then be freed",
     "run `exit 3`"},
    {several, "one call reaps every child that has ended, oldest first",
     "a exits with 0, b is killed by signal 9, and c exits with 255"},
    {still_running, "a child that is still running is not waited for",
     "a runs until it is told to stop; b exits at once"},
    {only_once, "a child is reported once",
     "a is reaped while its pipe is still open; then b ends"},
    {strangers, "other children of the process are left alone",
     "the program forks a child of its own, which ends first"},
    {stolen, "a child that other code has reaped is reported with the error",
     "the program reaps a by itself"},
    {newcomers, "children that a callback spawns are left for the next call",
     "the exits of a and b each spawn a child, which ends at once"},
    {newcomer_behind_a_survivor,
     "a newcomer is left even if the last of the older children still runs",
     "a has ended and b has not; a's exit spawns a child, which ends at once"},
    {looked_at_by_a_callback, "the list holds nothing but children",
     "a exits, and its callback walks the list"},
    {0}};
