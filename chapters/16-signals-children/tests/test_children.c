#include "leftovers.h"
#include "wiring.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static size_t bytes_heard[CHILD_STDIO_COUNT];
static int closed;

static void print_output(struct loop *given, struct child *child, int fd,
                         const char *bytes, size_t count)
{
    (void)child;
    print_line(&given->core, "%d:%.*s", fd, (int)count, bytes);
}

static void count_output(struct loop *given, struct child *child, int fd,
                         const char *bytes, size_t count)
{
    (void)given;
    (void)child;
    (void)bytes;
    bytes_heard[fd] += count;
}

static void count_close(struct loop *given, struct child *child)
{
    (void)given;
    (void)child;
    closed++;
}

static int spawn(struct child *child, char *command)
{
    return child_spawn(&children, child, (char *[]){"sh", "-c", command, NULL});
}

static void run(struct child *child, char *command)
{
    CHECK_EQUAL(spawn(child, command), 0);
    CHECK_EQUAL(loop_run(loop), 0);
    CHECK(is_default(SIGCHLD));
}

/** Returns when the process has ended, and leaves it to be reaped. */
static void await_end(pid_t pid)
{
    siginfo_t info;

    while (waitid(P_PID, (id_t)pid, &info, WEXITED | WNOWAIT) < 0) {
        CHECK_EQUAL(errno, EINTR);
    }
}

static void codes_and_signals_are_reported(void)
{
    struct child child = {.on_output = print_output};

    set_up();
    run(&child, "printf oops >&2; exit 3");
    CHECK_OUTPUT("2:oops");
    CHECK(child.code == 3 && child.signal == 0);
    CHECK_EQUAL(child_kill(&child, SIGTERM), -ESRCH);

    CHECK_EQUAL(spawn(&child, "read x"), 0);
    CHECK_EQUAL(spawn(&child, "true"), -EINVAL);
    CHECK_EQUAL(child_kill(&child, SIGTERM), 0);
    CHECK_EQUAL(loop_run(loop), 0);
    CHECK(child.code == -1 && child.signal == SIGTERM);
    tear_down();
}

static void end_input(struct loop *given, struct stream_request *request,
                      int status)
{
    print_line(&given->core, status == 0 ? "written" : "unwanted");
    stream_close(request->stream);
}

static void feed(char *command)
{
    static char input[1 << 20];
    struct child child = {.on_output = count_output};
    struct stream_request request = {.callback = end_input};

    memset(bytes_heard, 0, sizeof bytes_heard);
    set_up();
    CHECK_EQUAL(spawn(&child, command), 0);
    CHECK_EQUAL(stream_write(&child.pipes[0], &request, input, sizeof input),
                0);
    CHECK_EQUAL(loop_run(loop), 0);
    CHECK_EQUAL(child.code, 0);
    tear_down();
}

static void pipes_carry_more_than_they_hold(void)
{
    feed("cat");
    CHECK_OUTPUT("written");
    CHECK_EQUAL(bytes_heard[1], 1 << 20);
    feed("cat >&2");
    CHECK_OUTPUT("written");
    CHECK_EQUAL(bytes_heard[2], 1 << 20);
    feed("true");
    CHECK_OUTPUT("unwanted");
}

static void arguments_are_not_read_by_a_shell(void)
{
    struct child child = {.on_output = print_output, .stdio = {CHILD_IGNORE}};

    set_up();
    CHECK_EQUAL(child_spawn(&children, &child,
                            (char *[]){"printf", "%s", "$HOME; *", NULL}),
                0);
    CHECK_EQUAL(loop_run(loop), 0);
    CHECK_OUTPUT("1:$HOME; *");
    run(&child, "cat; printf empty");
    CHECK_OUTPUT("1:empty");
    tear_down();
}

static void a_failed_spawn_leaves_nothing(void)
{
    struct child child = {.on_exit = count_close, .on_close = count_close};

    set_up();
    int descriptors = count_descriptors();

    closed = 0;
    CHECK_EQUAL(child_spawn(&children, &child, (char *[]){"./none", NULL}),
                -ENOENT);
    CHECK_EQUAL(child_spawn(&children, &child, (char *[]){"/dev/null", NULL}),
                -EACCES);
    CHECK_EQUAL(child_spawn(&children, &child, (char *[]){NULL}), -EINVAL);
    CHECK_EQUAL(count_descriptors(), descriptors);
    CHECK(!loop_is_alive(loop) && is_default(SIGCHLD));
    run(&child, "true");
    CHECK_EQUAL(closed, 2);
    tear_down();
}

static void each_descriptor_may_be_the_one_too_many(void)
{
    struct child child = {0};
    struct rlimit usual;
    int error = -EMFILE;

    set_up();
    int descriptors = count_descriptors();

    CHECK_EQUAL(getrlimit(RLIMIT_NOFILE, &usual), 0);
    for (rlim_t limit = 4; error < 0; limit++) {
        CHECK_EQUAL(error, -EMFILE);
        CHECK_EQUAL(count_descriptors(), descriptors);
        CHECK(!loop_is_alive(loop));
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit, usual.rlim_max});
        error = spawn(&child, "true");
        setrlimit(RLIMIT_NOFILE, &usual);
    }
    CHECK_EQUAL(loop_run(loop), 0);
    tear_down();
}

static void a_closed_standard_input_confuses_nothing(void)
{
    struct child child = {.on_output = print_output, .stdio = {CHILD_IGNORE}};

    set_up();
    int input = dup(STDIN_FILENO);

    close(STDIN_FILENO);
    run(&child, "cat; printf fine");
    dup2(input, STDIN_FILENO);
    close(input);
    CHECK_OUTPUT("1:fine");
    tear_down();
}

static void a_child_inherits_no_blocked_or_ignored_signal(void)
{
    struct child child = {.own_group = true};
    sigset_t term, usual;

    set_up();
    sigemptyset(&term);
    sigaddset(&term, SIGTERM);
    sigprocmask(SIG_BLOCK, &term, &usual);
    signal(SIGTERM, SIG_IGN);
    CHECK_EQUAL(child_spawn(&children, &child, (char *[]){"sleep", "5", NULL}),
                0);
    signal(SIGTERM, SIG_DFL);
    sigprocmask(SIG_SETMASK, &usual, NULL);
    CHECK_EQUAL(getpgid(child.pid), child.pid);
    CHECK_EQUAL(child_kill(&child, SIGTERM), 0);
    CHECK_EQUAL(loop_run(loop), 0);
    CHECK_EQUAL(child.signal, SIGTERM);
    tear_down();
}

static void free_child(struct loop *given, struct child *child)
{
    count_close(given, child);
    free(child);
}

static void ignore_signal(struct loop *given, struct signal_watcher *watcher)
{
    (void)given;
    (void)watcher;
}

static void a_storm_leaves_no_zombie(void)
{
    struct signal_watcher noise = {.callback = ignore_signal,
                                   .number = SIGUSR1};

    set_up();
    closed = 0;
    handle_unref(&loop->core, &noise.handle);
    CHECK_EQUAL(signal_start(&signals, &noise), 0);
    for (int i = 0; i < 5000; i++) {
        raise(SIGUSR1);
    }
    for (int i = 0; i < SIGNAL_BACKLOG + 8; i++) {
        struct child *child = malloc(sizeof *child);
        enum child_stdio kind = i % 2 ? CHILD_PIPE : CHILD_IGNORE;

        CHECK(child != NULL);
        *child =
            (struct child){.on_close = free_child, .stdio = {kind, kind, kind}};
        CHECK_EQUAL(spawn(child, "true"), 0);
        await_end(child->pid);
    }
    CHECK_EQUAL(loop_run(loop), 0);
    CHECK_EQUAL(closed, SIGNAL_BACKLOG + 8);
    CHECK(waitpid(-1, NULL, WNOHANG) < 0);
    tear_down();
}

static void the_programs_other_children_are_left_to_it(void)
{
    struct child child = {0};
    int status;
    pid_t other = fork();

    if (other == 0) {
        _exit(7);
    }
    set_up();
    await_end(other);
    run(&child, "true");
    CHECK_EQUAL(waitpid(other, &status, 0), other);
    CHECK_EQUAL(WEXITSTATUS(status), 7);
    tear_down();
}

static void a_child_that_other_code_reaps_still_closes(void)
{
    struct child child = {0};

    set_up();
    CHECK_EQUAL(spawn(&child, "true"), 0);
    CHECK_EQUAL(waitpid(child.pid, NULL, 0), child.pid);
    CHECK_EQUAL(loop_run(loop), 0);
    CHECK_EQUAL(child.code, -ECHILD);
    tear_down();
}

static void hang_up(struct loop *given, struct child *child)
{
    (void)given;
    child_close_pipes(child);
}

static void closing_the_pipes_does_not_wait_for_a_grandchild(void)
{
    struct child child = {.on_exit = hang_up, .on_close = count_close};

    set_up();
    closed = 0;
    run(&child, "yes &"); /* It goes on until its output is closed. */
    CHECK_EQUAL(closed, 1);
    tear_down();
}

static void spawn_and_exit(struct runtime *given, void *child)
{
    CHECK_EQUAL(spawn(child, "trap '' TERM; read x"), 0);
    process_exit(given, 0);
}

static void destroying_ends_the_children_that_are_left(void)
{
    struct child child = {.on_exit = count_close, .on_close = count_close};

    set_up();
    closed = 0;
    CHECK_EQUAL(
        runtime_run(&runtime, (struct task){spawn_and_exit, &child, NULL}), 0);
    tear_down();
    CHECK(closed == 0 && is_default(SIGCHLD));
}

/** Copies the standard descriptors to a safe place, and closes them. */
static void put_away_standard(int copies[CHILD_STDIO_COUNT])
{
    for (int fd = 0; fd < CHILD_STDIO_COUNT; fd++) {
        copies[fd] = fcntl(fd, F_DUPFD_CLOEXEC, CHILD_STDIO_COUNT);
        close(fd);
    }
}

static void put_back_standard(const int copies[CHILD_STDIO_COUNT])
{
    for (int fd = 0; fd < CHILD_STDIO_COUNT; fd++) {
        CHECK(dup2(copies[fd], fd) == fd && close(copies[fd]) == 0);
    }
}

static void closed_standard_descriptors_become_dev_null(void)
{
    struct loop own;
    int copies[CHILD_STDIO_COUNT];
    int harmless = 0;

    put_away_standard(copies);
    CHECK_EQUAL(loop_init(&own, simulated()), 0);
    for (int fd = 0; fd < CHILD_STDIO_COUNT; fd++) {
        harmless += write(fd, "x", 1) == 1 && read(fd, &(char){0}, 1) == 0;
    }
    loop_destroy(&own);
    put_back_standard(copies);
    CHECK_EQUAL(harmless, CHILD_STDIO_COUNT);
}

static void note_descriptor(struct loop *given, struct listener *listener,
                            int fd)
{
    (void)given;
    *(int *)listener->context = fd;
}

static void do_nothing(struct loop *given, struct wakeup *wakeup)
{
    (void)given;
    (void)wakeup;
}

static void nothing_of_ours_takes_the_place_of_one_closed_later(void)
{
    int copies[CHILD_STDIO_COUNT];
    int accepted = -1, taken = 0;
    struct signals more;
    struct child child = {0};
    struct wakeup wakeup = {.callback = do_nothing};
    struct listener listener = {.on_connection = note_descriptor,
                                .context = &accepted};
    struct stream client = {0};
    struct stream_request connecting = labelled("connect");

    set_up();
    put_away_standard(copies);

    int port = tcp_listen(&loop->streams, &listener, "127.0.0.1", 0);
    int file = real_disk().open(NULL, "LICENSE");

    SUCCEEDS(signals_init(&more, &loop->streams));
    SUCCEEDS(wakeup_start(&loop->wakeups, &wakeup));
    SUCCEEDS(spawn(&child, "read x"));
    SUCCEEDS(
        tcp_connect(&loop->streams, &client, &connecting, "127.0.0.1", port));
    while (accepted < 0) {
        CHECK_EQUAL(loop_run_mode(loop, RUN_ONCE), 1);
    }
    for (int fd = 0; fd < CHILD_STDIO_COUNT; fd++) {
        taken += fcntl(fd, F_GETFD) >= 0;
    }
    put_back_standard(copies);
    CHECK_EQUAL(taken, 0);
    CHECK(close(file) == 0 && close(accepted) == 0);
    signals_destroy(&more);
    wakeup_stop(&loop->wakeups, &wakeup);
    listener_close(&listener);
    stream_close(&client);
    child_close_pipes(&child);
    SUCCEEDS(loop_run(loop));
    tear_down();
}

static void a_child_inherits_blocking_streams(void)
{
    struct child child = {
        .stdio = {CHILD_INHERIT, CHILD_INHERIT, CHILD_INHERIT}};
    int copies[CHILD_STDIO_COUNT];
    int blocking = 0;

    set_up();
    put_away_standard(copies);
    for (int fd = 0; fd < CHILD_STDIO_COUNT; fd++) {
        CHECK_EQUAL(open("/dev/null", O_RDWR | O_NONBLOCK), fd);
    }
    run(&child, "true");
    /* The child had these very files, and so these flags. */
    for (int fd = 0; fd < CHILD_STDIO_COUNT; fd++) {
        blocking += (fcntl(fd, F_GETFL) & O_NONBLOCK) == 0;
    }
    put_back_standard(copies);
    CHECK_EQUAL(blocking, CHILD_STDIO_COUNT);
    tear_down();
}

CASES(CASE(closed_standard_descriptors_become_dev_null),
      CASE(nothing_of_ours_takes_the_place_of_one_closed_later),
      CASE(a_child_inherits_blocking_streams),
      CASE(codes_and_signals_are_reported),
      CASE(pipes_carry_more_than_they_hold),
      CASE(arguments_are_not_read_by_a_shell),
      CASE(a_failed_spawn_leaves_nothing),
      CASE(each_descriptor_may_be_the_one_too_many),
      CASE(a_closed_standard_input_confuses_nothing),
      CASE(a_child_inherits_no_blocked_or_ignored_signal),
      CASE(a_storm_leaves_no_zombie),
      CASE(the_programs_other_children_are_left_to_it),
      CASE(a_child_that_other_code_reaps_still_closes),
      CASE(closing_the_pipes_does_not_wait_for_a_grandchild),
      CASE(destroying_ends_the_children_that_are_left));
