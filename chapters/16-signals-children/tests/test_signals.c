#include "graceful.h"
#include "leftovers.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static int heard;
static volatile sig_atomic_t host_heard;

static void print_name(struct loop *given, struct signal_watcher *watcher)
{
    print_line(&given->core, "%s", watcher->name);
}

static void count(struct loop *given, struct signal_watcher *watcher)
{
    (void)given;
    (void)watcher;
    heard++;
}

static void watch(struct signal_watcher *watcher, int number, const char *name)
{
    *watcher =
        (struct signal_watcher){.callback = name != NULL ? print_name : count,
                                .number = number,
                                .name = name};
    CHECK_EQUAL(signal_start(&signals, watcher), 0);
}

static void turn(void)
{
    CHECK(loop_run_mode(loop, RUN_NOWAIT) >= 0);
}

static void signals_come_later_in_order_to_every_watcher(void)
{
    struct signal_watcher a, b, c;

    set_up();
    watch(&a, SIGUSR1, "a");
    watch(&b, SIGUSR2, "b");
    watch(&c, SIGUSR1, "c");
    errno = EDOM;
    raise(SIGUSR2);
    raise(SIGUSR1);
    raise(SIGUSR2);
    CHECK_EQUAL(errno, EDOM);
    CHECK_OUTPUT("");
    turn();
    CHECK_OUTPUT("b a c b");
    tear_down();
    CHECK(is_default(SIGUSR1) && is_default(SIGUSR2));
}

static void only_a_referenced_watcher_keeps_the_loop_alive(void)
{
    struct signal_watcher watcher;

    set_up();
    CHECK(!loop_is_alive(loop));
    watch(&watcher, SIGUSR1, "a");
    CHECK_EQUAL(signal_start(&signals, &watcher), 0);
    CHECK(loop_is_alive(loop));
    handle_unref(&loop->core, &watcher.handle);
    CHECK(!loop_is_alive(loop));
    signal_stop(&signals, &watcher);
    CHECK(is_default(SIGUSR1));
    tear_down();
}

static void impossible_signals_are_refused(void)
{
    const int numbers[] = {-1, 0, SIGKILL, SIGSTOP, SIGSEGV, SIGNAL_LIMIT};

    set_up();
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct signal_watcher watcher = {.callback = count,
                                         .number = numbers[i]};

        CHECK_EQUAL(signal_start(&signals, &watcher), -EINVAL);
    }
    CHECK_EQUAL(
        signal_start(&signals, &(struct signal_watcher){.number = SIGINT}),
        -EINVAL);
    CHECK(!loop_is_alive(loop));
    tear_down();
}

static void free_both(struct loop *given, struct signal_watcher *watcher)
{
    print_name(given, watcher);
    signal_stop(&signals, watcher);
    signal_stop(&signals, watcher + 1);
    free(watcher);
}

static void a_callback_may_free_watchers(void)
{
    struct signal_watcher *pair = calloc(2, sizeof *pair);
    struct signal_watcher last;

    CHECK(pair != NULL);
    set_up();
    watch(&pair[0], SIGUSR1, "first");
    watch(&pair[1], SIGUSR1, "second");
    watch(&last, SIGUSR1, "last");
    pair[0].callback = free_both;
    raise(SIGUSR1);
    raise(SIGUSR1);
    turn();
    CHECK_OUTPUT("first last last");
    tear_down();
}

static void print_read(struct loop *given, struct watcher *watcher, int ready)
{
    (void)ready;
    print_line(&given->core, "read");
    watcher_stop(&given->poller, watcher);
}

static void signals_follow_the_io_of_their_poll(void)
{
    struct signal_watcher watcher;
    int ends[2];

    set_up();
    CHECK_EQUAL(pipe(ends), 0);
    struct watcher reader = {.callback = print_read, .fd = ends[0]};

    watch(&watcher, SIGUSR1, "signal");
    CHECK_EQUAL(watcher_start(&loop->poller, &reader, READABLE), 0);
    turn();
    raise(SIGUSR1);
    CHECK_EQUAL(write(ends[1], "", 1), 1);
    turn();
    CHECK_OUTPUT("read signal");
    close(ends[0]);
    close(ends[1]);
    tear_down();
}

static void a_storm_loses_no_other_signal(void)
{
    struct signal_watcher noise, term;

    set_up();
    watch(&noise, SIGUSR1, NULL);
    watch(&term, SIGTERM, "term");
    heard = 0;
    for (int i = 0; i < 5000; i++) {
        raise(SIGUSR1);
    }
    raise(SIGTERM);
    turn();
    CHECK_OUTPUT("term");
    CHECK_EQUAL(heard, SIGNAL_BACKLOG);
    raise(SIGUSR1);
    turn();
    CHECK_EQUAL(heard, SIGNAL_BACKLOG + 1);
    tear_down();
}

static void host_handler(int number)
{
    host_heard += number == SIGUSR1;
}

static void host_handler_with_info(int number, siginfo_t *info, void *registers)
{
    (void)registers;
    host_heard += info->si_signo == number;
}

static void the_programs_own_handler_is_called_and_restored(void)
{
    const struct sigaction actions[] = {
        {.sa_handler = host_handler},
        {.sa_sigaction = host_handler_with_info, .sa_flags = SA_SIGINFO}};
    struct signal_watcher watcher;
    struct sigaction after;

    for (int i = 0; i < 2; i++) {
        host_heard = 0;
        sigaction(SIGUSR1, &actions[i], NULL);
        set_up();
        watch(&watcher, SIGUSR1, "ours");
        raise(SIGUSR1);
        turn();
        CHECK_OUTPUT("ours");
        CHECK_EQUAL(host_heard, 1);
        tear_down();
        sigaction(SIGUSR1, &(struct sigaction){.sa_handler = SIG_DFL}, &after);
        CHECK(after.sa_handler == actions[i].sa_handler);
    }
}

static void a_handler_installed_later_is_left_alone(void)
{
    struct signal_watcher watcher;

    set_up();
    watch(&watcher, SIGUSR1, "ours");
    signal(SIGUSR1, host_handler);
    tear_down();
    CHECK(signal(SIGUSR1, SIG_DFL) == host_handler);
}

static void two_loops_share_a_signal(void)
{
    struct loop other;
    struct signals others;
    struct signal_watcher ours;
    struct signal_watcher theirs = {
        .callback = print_name, .number = SIGUSR1, .name = "theirs"};

    set_up();
    CHECK_EQUAL(loop_init(&other, simulated()), 0);
    CHECK_EQUAL(signals_init(&others, &other.streams), 0);
    CHECK_EQUAL(signal_start(&others, &theirs), 0);
    watch(&ours, SIGUSR1, "ours");
    raise(SIGUSR1);
    CHECK_EQUAL(loop_run_mode(&other, RUN_NOWAIT), 1);
    signals_destroy(&others);
    loop_destroy(&other);
    raise(SIGUSR1);
    turn();
    CHECK_OUTPUT("theirs ours ours");
    tear_down();
}

static void *raise_many(void *unused)
{
    for (int i = 0; i < 2000; i++) {
        raise(SIGUSR1);
    }
    raise(SIGUSR2);
    return unused;
}

static void another_thread_may_catch_while_watchers_change(void)
{
    struct signal_watcher noise, finished, passing;
    pthread_t thread;

    set_up();
    watch(&noise, SIGUSR1, NULL);
    watch(&finished, SIGUSR2, "finished");
    CHECK_EQUAL(pthread_create(&thread, NULL, raise_many, NULL), 0);
    for (int i = 0; i < 2000; i++) {
        watch(&passing, i % 2 ? SIGUSR1 : SIGHUP, NULL);
        signal_stop(&signals, &passing);
    }
    pthread_join(thread, NULL);
    turn();
    CHECK_OUTPUT("finished");
    tear_down();
}

static void note_mask(struct job *job)
{
    pthread_sigmask(SIG_BLOCK, NULL, job->context);
}

static void ignore_result(struct loop *given, struct job *job, int status)
{
    (void)given;
    (void)job;
    (void)status;
}

static void pool_threads_take_no_signal(void)
{
    sigset_t mask;
    struct job job = {
        .work = note_mask, .done = ignore_result, .context = &mask};
    struct loop threaded;

    CHECK_EQUAL(loop_init(&threaded, real()), 0);
    CHECK_EQUAL(pool_submit(&threaded.pool, &job), 0);
    CHECK_EQUAL(loop_run(&threaded), 0);
    CHECK(sigismember(&mask, SIGINT) && sigismember(&mask, SIGTERM) &&
          sigismember(&mask, SIGCHLD));
    loop_destroy(&threaded);
}

static void print_begin(struct loop *given, struct graceful *graceful)
{
    print_line(&given->core, graceful->number == SIGINT ? "int" : "term");
}

static void print_force(struct loop *given, struct graceful *graceful)
{
    (void)graceful;
    print_line(&given->core, "force@%d", (int)given->core.now);
}

static void print_work(struct runtime *given, void *context)
{
    (void)context;
    console_log(given, "work");
}

/** Raises the signals (0 for none) with work that ends at `work` ms. */
static void shut_down(uint64_t grace, int work, int first, int second)
{
    struct graceful graceful = {
        .on_begin = print_begin, .on_force = print_force, .grace = grace};

    observed.simulation.now = 0;
    set_up();
    CHECK_EQUAL(graceful_start(&signals, &graceful), 0);
    CHECK_EQUAL(graceful_start(&signals, &graceful), -EINVAL);
    CHECK_EQUAL(set_timeout(&runtime, (struct task){.run = print_work}, work),
                0);
    raise(first);
    raise(second);
    CHECK_EQUAL(loop_run(loop), 0);
    CHECK_EQUAL(observed.simulation.now, work);
    graceful_stop(&graceful);
    tear_down();
}

static void a_graceful_stop_is_forced_only_by_time_or_a_second_signal(void)
{
    shut_down(100, 50, 0, 0);
    CHECK_OUTPUT("work");
    shut_down(100, 50, SIGINT, 0);
    CHECK_OUTPUT("int work");
    shut_down(100, 500, SIGTERM, 0);
    CHECK_OUTPUT("term force@100 work");
    shut_down(100, 500, SIGTERM, SIGINT);
    CHECK_OUTPUT("term force@0 work");
    shut_down(0, 500, SIGTERM, 0);
    CHECK_OUTPUT("term work");
}

static void a_stray_byte_in_the_pipe_is_no_signal(void)
{
    struct signal_watcher watcher;
    unsigned char noise[UCHAR_MAX + 1];

    set_up();
    watch(&watcher, SIGUSR1, "real");
    for (size_t i = 0; i < sizeof noise; i++) {
        noise[i] = (unsigned char)i;
    }
    CHECK_EQUAL(write(signals.write_end, noise, sizeof noise), sizeof noise);
    turn();
    CHECK_OUTPUT("");
    raise(SIGUSR1);
    turn();
    CHECK_OUTPUT("real");
    tear_down();
}

CASES(CASE(a_stray_byte_in_the_pipe_is_no_signal),
      CASE(signals_come_later_in_order_to_every_watcher),
      CASE(only_a_referenced_watcher_keeps_the_loop_alive),
      CASE(impossible_signals_are_refused), CASE(a_callback_may_free_watchers),
      CASE(signals_follow_the_io_of_their_poll),
      CASE(a_storm_loses_no_other_signal),
      CASE(the_programs_own_handler_is_called_and_restored),
      CASE(a_handler_installed_later_is_left_alone),
      CASE(two_loops_share_a_signal),
      CASE(another_thread_may_catch_while_watchers_change),
      CASE(pool_threads_take_no_signal),
      CASE(a_graceful_stop_is_forced_only_by_time_or_a_second_signal));
