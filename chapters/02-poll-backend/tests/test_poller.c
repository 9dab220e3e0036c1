#include "check.h"
#include "loop.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A watched socket, and the far end that feeds it. */
struct line {
    struct watcher watcher;
    int far_end;
};

static struct loop loop;
static struct line a, b;
static int calls;

/* The real backend behind a spy that counts calls and injects errors. */
static const struct backend *spied;
static struct backend spy;
static int changes, waits, wait_error, failing_waits;

static int spy_change(void *state, int fd, int before, int after)
{
    changes++;
    return spied->change(state, fd, before, after);
}

static int spy_wait(void *state, struct event batch[BATCH_SIZE], int timeout)
{
    waits++;
    if (failing_waits > 0) {
        failing_waits--;
        observed.simulation.now += 30;
        return wait_error;
    }
    return spied->wait(state, batch, timeout);
}

static void say(struct loop *current, struct watcher *watcher, int ready)
{
    print_line(&current->core, "%s:%d", (char *)watcher->context, ready);
}

static void open_line(struct line *line, char *name)
{
    int ends[2];

    CHECK_EQUAL(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    *line = (struct line){{.callback = say, .context = name, .fd = ends[0]},
                          ends[1]};
}

static void close_line(struct line *line)
{
    watcher_stop(&loop.poller, &line->watcher);
    close(line->watcher.fd);
    close(line->far_end);
}

static void set_up_with(struct options options)
{
    CHECK_EQUAL(loop_init(&loop, options), 0);
    spied = loop.poller.backend;
    spy = (struct backend){spied->open, spied->close, spy_change, spy_wait};
    loop.poller.backend = &spy;
    calls = changes = waits = failing_waits = 0;
    open_line(&a, "a");
    open_line(&b, "b");
}

static void set_up(void)
{
    set_up_with(simulated());
}

static void tear_down(void)
{
    close_line(&a);
    close_line(&b);
    CHECK_EQUAL(loop.core.alive, 0);
    loop_destroy(&loop);
}

static void watch(struct line *line, int wanted)
{
    CHECK_EQUAL(watcher_start(&loop.poller, &line->watcher, wanted), 0);
}

static void feed(const struct line *line)
{
    CHECK_EQUAL(write(line->far_end, "x", 1), 1);
}

static void poll_for(int timeout)
{
    CHECK_EQUAL(poller_run(&loop.poller, timeout), 0);
}

static void readiness_is_reported_for_as_long_as_it_lasts(void)
{
    set_up();
    watch(&a, READABLE);
    poll_for(0);
    CHECK_OUTPUT("");
    feed(&a);
    poll_for(0);
    poll_for(0);
    watch(&a, READABLE | WRITABLE);
    poll_for(0);
    CHECK_OUTPUT("a:1 a:1 a:3");
    tear_down();
}

static void the_kernel_hears_only_the_net_change(void)
{
    set_up();
    watch(&a, WRITABLE);
    watch(&a, READABLE);
    watch(&b, READABLE);
    watcher_stop(&loop.poller, &b.watcher);
    CHECK_EQUAL(changes, 0);
    poll_for(0);
    watch(&a, WRITABLE);
    watch(&a, READABLE);
    poll_for(0);
    CHECK_EQUAL(changes, 1);
    tear_down();
}

static void a_bare_hang_up_counts_as_what_was_wanted(void)
{
    int ends[2];

    set_up();
    CHECK_EQUAL(pipe(ends), 0);
    close_line(&a);
    close(ends[1]);
    a = (struct line){{.callback = say, .context = "a", .fd = ends[0]}, -1};
    watch(&a, READABLE);
    poll_for(0);
    CHECK_OUTPUT("a:1");
    tear_down();
}

static struct line *other_than(const struct watcher *watcher)
{
    return watcher == &a.watcher ? &b : &a;
}

/** Whichever of two ready lines comes first, the other must stay silent. */
static void check_one_silences_the_other(void (*callback)(struct loop *,
                                                          struct watcher *,
                                                          int))
{
    set_up();
    a.watcher.callback = b.watcher.callback = callback;
    watch(&a, READABLE);
    watch(&b, READABLE);
    feed(&a);
    feed(&b);
    poll_for(0);
    CHECK_EQUAL(calls, 1);
    CHECK_OUTPUT("");
    tear_down();
}

static void stop_other(struct loop *current, struct watcher *watcher, int ready)
{
    CHECK_EQUAL(ready, READABLE);
    calls++;
    watcher_stop(&current->poller, &other_than(watcher)->watcher);
}

static void turn_other_away(struct loop *current, struct watcher *watcher,
                            int ready)
{
    (void)current;
    (void)ready;
    calls++;
    watch(other_than(watcher), WRITABLE);
}

static void replace_other(struct loop *current, struct watcher *watcher,
                          int ready)
{
    struct line *other = other_than(watcher);
    int number = other->watcher.fd;

    stop_other(current, watcher, ready);
    close_line(other);
    open_line(other, "newcomer");
    CHECK_EQUAL(other->watcher.fd, number);
    watch(other, READABLE);
}

static void a_watcher_stopped_in_mid_batch_is_skipped(void)
{
    check_one_silences_the_other(stop_other);
}

static void events_are_masked_by_current_interest(void)
{
    check_one_silences_the_other(turn_other_away);
}

static void a_reused_number_inherits_no_event(void)
{
    check_one_silences_the_other(replace_other);
}

static void a_signal_does_not_end_the_wait(void)
{
    set_up();
    wait_error = -EINTR;
    failing_waits = 5;
    poll_for(300);
    CHECK_EQUAL(loop.core.now, 300);

    failing_waits = 5;
    watch(&a, WRITABLE);
    poll_for(-1);
    CHECK_OUTPUT("a:2");

    failing_waits = 5;
    poll_for(0);
    CHECK_EQUAL(failing_waits, 4);
    tear_down();
}

static void on_timer(struct loop *current, struct timer *timer)
{
    (void)timer;
    print_line(&current->core, "timer");
}

static void a_failed_wait_is_returned_and_the_loop_runs_again(void)
{
    struct timer timer = {.callback = on_timer};

    set_up();
    CHECK_EQUAL(timer_start(&loop.timers, &timer, 100), 0);
    wait_error = -ENOMEM;
    failing_waits = 1;
    CHECK_EQUAL(loop_run(&loop), -ENOMEM);
    CHECK_EQUAL(loop_run(&loop), 0);
    CHECK_OUTPUT("timer");
    tear_down();
}

static void an_idle_loop_sleeps_in_one_wait(void)
{
    struct timer timer = {.callback = on_timer};

    set_up_with(real());
    CHECK_EQUAL(timer_start(&loop.timers, &timer, 30), 0);
    CHECK_EQUAL(loop_run(&loop), 0);
    CHECK_OUTPUT("timer");
    CHECK_EQUAL(waits, 1);
    tear_down();
}

static void say_and_stop(struct loop *current, struct watcher *watcher,
                         int ready)
{
    say(current, watcher, ready);
    watcher_stop(&current->poller, watcher);
}

static void the_timeout_is_the_next_deadline_or_none(void)
{
    struct timer timer = {.callback = on_timer};

    set_up();
    a.watcher.callback = say_and_stop;
    watch(&a, WRITABLE);
    CHECK_EQUAL(loop_run(&loop), 0);
    CHECK_EQUAL(observed.last_timeout, -1);

    watch(&a, WRITABLE);
    CHECK_EQUAL(timer_start(&loop.timers, &timer, 7000), 0);
    CHECK_EQUAL(loop_run(&loop), 0);
    CHECK_EQUAL(observed.last_timeout, 7000);
    CHECK_OUTPUT("a:2 a:2 timer");
    tear_down();
}

static void bad_watchers_are_refused(void)
{
    set_up();
    struct watcher twin = a.watcher;
    struct watcher negative = {.callback = say, .fd = -1};

    watch(&a, READABLE);
    CHECK_EQUAL(watcher_start(&loop.poller, &twin, WRITABLE), -EEXIST);
    CHECK_EQUAL(watcher_start(&loop.poller, &negative, READABLE), -EBADF);
    CHECK_EQUAL(watcher_start(&loop.poller, &b.watcher, 0), -EINVAL);
    tear_down();
}

static void expect_refusal(struct loop *current, struct watcher *watcher,
                           int ready)
{
    (void)current;
    CHECK_EQUAL(ready, -EPERM);
    CHECK(!watcher->handle.active);
    calls++;
}

static void a_regular_file_cannot_be_polled(void)
{
    struct watcher file = {.callback = expect_refusal,
                           .fd = open("LICENSE", O_RDONLY)};

    set_up();
    CHECK_EQUAL(watcher_start(&loop.poller, &file, READABLE), 0);
    CHECK_EQUAL(loop_run(&loop), 0);
    CHECK_EQUAL(calls, 1);
    close(file.fd);
    tear_down();
}

/** Returns what a backend says when it is asked to watch `path`. */
static int answer_of(const struct backend *backend, const char *path)
{
    int fd = open(path, O_RDONLY | O_NOCTTY);
    void *state;

    CHECK_EQUAL(backend->open(&state), 0);
    int answer = backend->change(state, fd, 0, READABLE);

    backend->close(state);
    close(fd);
    return answer;
}

static void the_backends_refuse_the_same_descriptors(void)
{
    const char *always_ready[] = {"LICENSE", ".", "/dev/null", "/dev/zero"};
    /* What these are, and whether they exist, depends on the system. */
    const char *others[] = {"/dev/random",       "/dev/urandom",
                            "/dev/ptmx",         "/proc/self/mounts",
                            "/proc/self/status", "/sys/kernel/uevent_seqnum"};

    for (size_t i = 0; i < sizeof always_ready / sizeof *always_ready; i++) {
        CHECK_EQUAL(answer_of(&poll_backend, always_ready[i]), -EPERM);
        CHECK_EQUAL(answer_of(backend_default(), always_ready[i]), -EPERM);
    }
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        CHECK_EQUAL(answer_of(&poll_backend, others[i]),
                    answer_of(backend_default(), others[i]));
    }
}

/** Does what poller.h allows the process that gives up the loop to do. */
static _Noreturn void be_a_forked_child(void)
{
    struct watcher own = {.callback = say_and_stop, .context = "own"};

    own.fd = a.watcher.fd;
    CHECK_EQUAL(loop_init(&loop, simulated()), 0);
    CHECK_EQUAL(watcher_start(&loop.poller, &own, WRITABLE), 0);
    CHECK_EQUAL(loop_run(&loop), 0);
    CHECK_OUTPUT("own:2");
    close(own.fd);
    _exit(0);
}

static void a_child_with_a_loop_of_its_own_leaves_ours_alone(void)
{
    int status;

    set_up();
    watch(&a, READABLE);
    poll_for(0);
    pid_t child = fork();

    if (child == 0) {
        be_a_forked_child();
    }
    CHECK_EQUAL(waitpid(child, &status, 0), child);
    CHECK_EQUAL(status, 0);
    feed(&a);
    poll_for(0);
    CHECK_OUTPUT("a:1");
    tear_down();
}

static void count_call(struct loop *current, struct watcher *watcher, int ready)
{
    (void)current;
    (void)ready;
    calls++;
    watcher->context = watcher;
}

/** Returns the callbacks that one poll makes with `count` always ready. */
static int calls_with_ready(int count)
{
    static struct watcher watchers[2 * BATCH_SIZE];
    struct rlimit limit;

    CHECK_EQUAL(getrlimit(RLIMIT_NOFILE, &limit), 0);
    limit.rlim_cur = 4096;
    CHECK_EQUAL(setrlimit(RLIMIT_NOFILE, &limit), 0);
    set_up();
    for (int i = 0; i < count; i++) {
        watchers[i] =
            (struct watcher){.callback = count_call, .fd = dup(a.watcher.fd)};
        CHECK_EQUAL(watcher_start(&loop.poller, &watchers[i], WRITABLE), 0);
    }
    poll_for(-1);
    for (int i = 0; i < count; i++) {
        CHECK(watchers[i].context != NULL); /* None was starved. */
        watcher_stop(&loop.poller, &watchers[i]);
        close(watchers[i].fd);
    }
    tear_down();
    return calls;
}

static void only_a_full_batch_is_followed_by_another(void)
{
    CHECK_EQUAL(calls_with_ready(1023), 1023);
    CHECK_EQUAL(calls_with_ready(1024), 48 * 1024);
    CHECK_EQUAL(calls_with_ready(1500), 48 * 1024);
}

CASES(CASE(readiness_is_reported_for_as_long_as_it_lasts),
      CASE(the_kernel_hears_only_the_net_change),
      CASE(a_bare_hang_up_counts_as_what_was_wanted),
      CASE(a_watcher_stopped_in_mid_batch_is_skipped),
      CASE(events_are_masked_by_current_interest),
      CASE(a_reused_number_inherits_no_event),
      CASE(a_signal_does_not_end_the_wait),
      CASE(a_failed_wait_is_returned_and_the_loop_runs_again),
      CASE(an_idle_loop_sleeps_in_one_wait),
      CASE(the_timeout_is_the_next_deadline_or_none),
      CASE(bad_watchers_are_refused), CASE(a_regular_file_cannot_be_polled),
      CASE(the_backends_refuse_the_same_descriptors),
      CASE(a_child_with_a_loop_of_its_own_leaves_ours_alone),
      CASE(only_a_full_batch_is_followed_by_another));
