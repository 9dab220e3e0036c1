#include "greeter.h"
#include "wiring.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>

enum {
    REPEATS = 100,
    UNTRACEABLE = 77,
    SYSTEM_CALL_STOP = SIGTRAP | 0x80
};

static struct loop loop;

/** Starts or stops the count, by a system call that nothing else makes. */
static void mark(void)
{
    getppid();
}

static _Noreturn void be_traced(void (*scene)(void))
{
    if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) < 0) {
        _exit(UNTRACEABLE);
    }
    raise(SIGSTOP);
    SUCCEEDS(loop_init(&loop, real()));
    scene();
    _exit(0);
}

/** Returns the system call that a stopped child is entering, or -1. */
static long call_entered(pid_t child)
{
    struct __ptrace_syscall_info info = {0};

    CHECK(ptrace(PTRACE_GET_SYSCALL_INFO, child, sizeof info, &info) > 0);
    return info.op == PTRACE_SYSCALL_INFO_ENTRY ? (long)info.entry.nr : -1;
}

static int count_marked_calls(pid_t child)
{
    long options = PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL;
    bool counting = false;
    int count = 0, status;

    SUCCEEDS(ptrace(PTRACE_SETOPTIONS, child, NULL, options));
    for (;;) {
        SUCCEEDS(ptrace(PTRACE_SYSCALL, child, NULL, NULL));
        CHECK_EQUAL(waitpid(child, &status, 0), child);
        if (!WIFSTOPPED(status)) {
            SUCCEEDS(status);
            return count;
        }
        CHECK_EQUAL(WSTOPSIG(status), SYSTEM_CALL_STOP);

        long call = call_entered(child);

        if (call == SYS_getppid) {
            counting = !counting;
        } else if (counting && call >= 0 && call != SYS_clock_gettime) {
            count++;
        }
    }
}

/** Plays a scene in a child process, and counts the calls between its marks. */
static int calls_in(void (*scene)(void))
{
    pid_t child = fork();
    int status;

    if (child == 0) {
        be_traced(scene);
    }
    CHECK(child > 0 && waitpid(child, &status, 0) == child);
    if (WIFEXITED(status) && WEXITSTATUS(status) == UNTRACEABLE) {
        puts("Skipped: ptrace is not allowed here.");
        exit(0);
    }
    return count_marked_calls(child);
}

static void stay_awake(struct loop *self, struct hook *hook)
{
    (void)self;
    (void)hook;
}

static void empty_turns(void)
{
    static struct hook idle = {.callback = stay_awake};

    SUCCEEDS(hook_start(&loop.idle, &idle));
    mark();
    for (int i = 0; i < REPEATS; i++) {
        CHECK_EQUAL(loop_run_mode(&loop, RUN_ONCE), 1);
    }
    mark();
}

static void empty_turns_beside_a_quiet_stream(void)
{
    static struct stream stream = {.on_read = print_read};

    open_with_peer(&loop, &stream);
    SUCCEEDS(stream_read_start(&stream));
    turn(&loop);
    empty_turns();
}

static void an_empty_turn_makes_one_if_anything_is_watched(void)
{
    CHECK_EQUAL(calls_in(empty_turns), 0);
    CHECK_EQUAL(calls_in(empty_turns_beside_a_quiet_stream), REPEATS);
}

static void stop_loop(struct loop *self, struct timer *timer)
{
    (void)timer;
    loop_stop(self);
}

static void idle_server(void)
{
    static struct listener listener = {.on_connection = greet_visitor};
    static struct stream stream = {.on_read = print_read};
    static struct timer timer = {.callback = stop_loop};

    CHECK(tcp_listen(&loop.streams, &listener, "127.0.0.1", 0) > 0);
    open_with_peer(&loop, &stream);
    SUCCEEDS(stream_read_start(&stream));
    SUCCEEDS(wakeup_start(&loop.wakeups, &loop.pool.wakeup));
    turn(&loop);
    SUCCEEDS(timer_start(&loop.timers, &timer, 200));
    mark();
    while (timer.handle.active) {
        CHECK_EQUAL(loop_run_mode(&loop, RUN_ONCE), 1);
    }
    mark();
}

static void an_idle_server_makes_one_until_its_timer(void)
{
    CHECK_EQUAL(calls_in(idle_server), 1);
}

static void expect_success(struct loop *self, struct stream_request *request,
                           int status)
{
    (void)self;
    (void)request;
    SUCCEEDS(status);
}

static void echo(struct loop *self, struct stream *stream, const char *bytes,
                 ssize_t count)
{
    static struct stream_request request = {.callback = expect_success};
    static char copy;

    (void)self;
    CHECK_EQUAL(count, 1);
    copy = bytes[0];
    SUCCEEDS(stream_write(stream, &request, &copy, 1));
}

static void echo_server(void)
{
    static struct stream stream = {.on_read = echo};
    int port, door = bind_loopback(&port);

    SUCCEEDS(listen(door, 1));
    int peer = dial(port);

    SUCCEEDS(stream_open(&loop.streams, &stream, accept(door, NULL, NULL)));
    SUCCEEDS(stream_read_start(&stream));
    turn(&loop);
    for (int i = 0; i < REPEATS; i++) {
        char sent = (char)i, got;

        CHECK_EQUAL(write(peer, &sent, 1), 1);
        mark();
        CHECK_EQUAL(loop_run_mode(&loop, RUN_ONCE), 1);
        mark();
        CHECK(read(peer, &got, 1) == 1 && got == sent);
    }
}

static void an_echoed_message_makes_three(void)
{
    CHECK_EQUAL(calls_in(echo_server), 3 * REPEATS);
}

CASES(CASE(an_empty_turn_makes_one_if_anything_is_watched),
      CASE(an_idle_server_makes_one_until_its_timer),
      CASE(an_echoed_message_makes_three));
