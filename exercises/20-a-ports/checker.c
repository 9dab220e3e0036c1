#include "scripts.h"
#include "workers.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static struct runtime runtime;
static struct channel channel;
static struct port *const near = &channel.ends[0];
static struct port *const far = &channel.ends[1];
static int heard;
static bool memory_is_short;

/* NOLINTNEXTLINE(readability-redundant-declaration) */
void *__real_realloc(void *memory, size_t size);

void *__wrap_realloc(void *memory, size_t size)
{
    return memory_is_short ? NULL : __real_realloc(memory, size);
}

/* A race seldom goes wrong when it is asked to, so we watch the lock itself. */
static _Thread_local bool holds_lock, took_lock, woke_unlocked;

/* NOLINTBEGIN(readability-redundant-declaration) */
int __real_pthread_mutex_lock(pthread_mutex_t *mutex);
int __real_pthread_mutex_unlock(pthread_mutex_t *mutex);
void __real_wakeup_send(struct wakeups *wakeups, struct wakeup *wakeup);
/* NOLINTEND(readability-redundant-declaration) */

int __wrap_pthread_mutex_lock(pthread_mutex_t *mutex)
{
    holds_lock |= mutex == &channel.lock;
    took_lock |= holds_lock;
    return __real_pthread_mutex_lock(mutex);
}

int __wrap_pthread_mutex_unlock(pthread_mutex_t *mutex)
{
    if (mutex == &channel.lock) {
        expect(holds_lock, "a lock before each unlock", "it was not held");
        holds_lock = false;
    }
    return __real_pthread_mutex_unlock(mutex);
}

void __wrap_wakeup_send(struct wakeups *wakeups, struct wakeup *wakeup)
{
    woke_unlocked |= !holds_lock;
    __real_wakeup_send(wakeups, wakeup);
}

static void expect_unlocked(void)
{
    expect(!holds_lock, "a lock that is free while a listener runs",
           "it is held");
}

static void hear(struct runtime *given, struct port *port, const char *message)
{
    (void)port;
    expect_unlocked();
    expect_text(given->loop.core.phase, "poll");
    note("%s", message);
}

static void set_up(port_listener *listener)
{
    heard = 0;
    OK(runtime_init(&runtime, simulated()));
    OK(channel_init(&channel));
    if (listener != NULL) {
        OK(port_listen(&runtime, far, listener));
    }
}

/** It never waits, so a message that woke nobody is missed, and shows. */
static void turn(void)
{
    OK(loop_run_mode(&runtime.loop, RUN_NOWAIT));
}

static void expect_alive(bool alive)
{
    expect(loop_is_alive(&runtime.loop) == alive,
           alive ? "a loop that is alive" : "a loop with no reason to live",
           alive ? "it would end" : "a port keeps it alive");
}

static void finish(const char *output)
{
    port_stop(near);
    port_stop(far);
    expect_alive(false);
    channel_destroy(&channel);
    runtime_destroy(&runtime);
    if (output != NULL) {
        expect_output(output);
    }
}

static void in_order(void)
{
    char text[] = "a";

    set_up(hear);
    turn();
    expect_alive(true);
    for (; *text <= 'c'; ++*text) {
        OK(port_post(near, text));
    }
    note("posted");
    turn();
    finish("posted a b c");
}

static void hear_and_queue(struct runtime *given, struct port *port,
                           const char *message)
{
    hear(given, port, message);
    OK(queue_microtask(given, say("microtask")));
}

static void example(void)
{
    set_up(hear_and_queue);
    OK(port_post(near, "a"));
    OK(port_post(near, "b"));
    port_close(near);
    turn();
    finish(NULL);
    expect_example();
}

static void early_post(void)
{
    set_up(NULL);
    OK(port_post(near, "early"));
    OK(port_listen(&runtime, far, hear));
    OK(port_listen(&runtime, far, hear));
    turn();
    finish("early");
}

static void hear_once(struct runtime *given, struct port *port,
                      const char *message)
{
    hear(given, port, message);
    port_stop(port);
    port_stop(port);
}

static void pauses(void)
{
    set_up(hear_once);
    OK(port_post(near, "a"));
    OK(port_post(near, "b"));
    turn();
    expect_alive(false);
    OK(port_post(near, "c"));
    note("again");
    OK(port_listen(&runtime, far, hear));
    turn();
    finish("a again b c");
}

static void count(struct runtime *given, struct port *port, const char *message)
{
    (void)given;
    (void)port;
    (void)message;
    heard++;
}

static void count_and_post(struct runtime *given, struct port *port,
                           const char *message)
{
    expect_unlocked();
    count(given, port, message);
    expect(heard < 9000, "a batch that ends", "it goes on and on");
    OK(port_post(near, message));
}

static void count_two_turns(port_listener *listener, int posts,
                            const char *expected)
{
    set_up(listener);
    for (int i = 0; i < posts; i++) {
        OK(port_post(near, "x"));
    }
    for (int i = 0; i < 2; i++) {
        turn();
        note("%d", heard);
    }
    finish(expected);
}

static void endless(void)
{
    count_two_turns(count_and_post, 1, "1000 2000");
}

static void big_batch(void)
{
    count_two_turns(count_and_post, 1500, "1500 3000");
}

static void closes_at_the_limit(void)
{
    set_up(count);
    for (int i = 0; i < 1000; i++) {
        OK(port_post(near, "x"));
    }
    port_close(near);
    turn();
    turn();
    expect_number("the messages heard", heard, 1000);
    expect_alive(false);
    finish("");
}

static void closes(void)
{
    set_up(hear);
    OK(port_listen(&runtime, near, hear));
    OK(port_post(far, "unheard"));
    OK(port_post(near, "last"));
    port_close(near);
    expect_number("a late post's result", port_post(near, "late"), 0);
    expect_number("a late post's result", port_post(far, "late"), 0);
    turn();
    expect_alive(false);
    finish("last");
}

static void closes_quietly(void)
{
    set_up(hear);
    turn();
    port_close(near);
    turn();
    expect_alive(false);
    finish("");
}

static void start_after_close(void)
{
    port_close(near);
    OK(port_listen(&runtime, far, hear));
    turn();
    expect_alive(false);
}

static void starts_too_late(void)
{
    set_up(NULL);
    start_after_close();
    finish("");
}

static void starts_late(void)
{
    set_up(NULL);
    OK(port_post(near, "last"));
    start_after_close();
    finish("last");
}

static void hear_and_close(struct runtime *given, struct port *port,
                           const char *message)
{
    hear(given, port, message);
    port_close(port);
}

static void listener_closes(void)
{
    set_up(hear_and_close);
    OK(port_post(near, "a"));
    OK(port_post(near, "b"));
    turn();
    expect_alive(false);
    finish("a");
}

static void outlives_its_loop(void)
{
    struct runtime *other = malloc(sizeof *other);

    set_up(NULL);
    OK(other != NULL ? runtime_init(other, simulated()) : -ENOMEM);
    OK(port_listen(other, far, hear));
    OK(loop_run_mode(&other->loop, RUN_NOWAIT));
    port_stop(far);
    runtime_destroy(other);
    free(other);
    OK(port_post(near, "kept"));
    OK(port_listen(&runtime, far, hear));
    turn();
    finish("kept");
}

static void expect_took_lock(const char *otherwise)
{
    expect(took_lock, "shared members used under the lock", otherwise);
    took_lock = false;
}

static void locks(void)
{
    set_up(NULL);
    took_lock = false;
    OK(port_listen(&runtime, far, hear));
    expect_took_lock("port_start() never took it");
    OK(port_post(near, "a"));
    expect_took_lock("port_post() never took it");
    turn();
    expect_took_lock("the delivery never took it");
    port_stop(far);
    expect_took_lock("port_stop() never took it");
    finish("a");
}

static void wakes_safely(void)
{
    set_up(hear);
    turn();
    woke_unlocked = false;
    OK(port_post(near, "a"));
    turn();
    port_close(near);
    expect(!woke_unlocked, "no moment at which that would be fatal",
           "the other end's loop was woken without the lock");
    finish("a");
}

static void failures(void)
{
    struct rlimit usual;

    set_up(NULL);
    OK(getrlimit(RLIMIT_NOFILE, &usual));
    OK(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max}));
    int error = port_listen(&runtime, far, hear);

    OK(setrlimit(RLIMIT_NOFILE, &usual));
    expect_number("the start's result", error, -EMFILE);
    memory_is_short = true;
    error = port_post(near, "lost");
    memory_is_short = false;
    expect_number("the post's result", error, -ENOMEM);
    OK(port_post(near, "sent"));
    OK(port_listen(&runtime, far, hear));
    turn();
    finish("sent");
}

enum {
    FLOOD = 10000
};

static void *flood(void *context)
{
    char number[16];

    for (int i = 0; i < FLOOD; i++) {
        snprintf(number, sizeof number, "%d", i);
        (void)port_post(near, number);
    }
    port_close(near);
    return context;
}

static void count_in_order(struct runtime *given, struct port *port,
                           const char *message)
{
    expect_number("the next message", strtol(message, NULL, 10), heard);
    count(given, port, message);
}

static void two_threads(void)
{
    pthread_t thread;

    set_up(count_in_order);
    OK(-pthread_create(&thread, NULL, flood, NULL));
    OK(loop_run(&runtime.loop));
    pthread_join(thread, NULL);
    expect_number("the messages heard", heard, FLOOD);
    finish("");
}

const struct scenario scenarios[] = {
    {in_order, "messages are heard later, in order, as they were when posted",
     "post a, b and c from one buffer, and make one turn"},
    {example, "each message is followed by a drain",
     "post a and b, and close; the listener queues a microtask"},
    {early_post, "a message waits until its port is started",
     "post, start the other end twice, and make one turn"},
    {pauses, "a stopped port hears nothing, and loses nothing",
     "post a and b; the listener stops the port; post c, and start it again"},
    {endless, "a batch takes in newcomers, but ends after 1,000",
     "each message's listener posts another; count after each of two turns"},
    {big_batch, "a batch has room for all that were waiting",
     "the same, beginning with 1,500"},
    {closes, "after a close, the other end hears what it was sent, and stops",
     "each end posts; one closes; each posts again"},
    {closes_quietly, "a close is noticed even if no message comes with it",
     "one turn, a close, and another turn"},
    {starts_late, "a port that starts after a close hears what it was sent",
     "post and close; then start the other end, and make one turn"},
    {starts_too_late, "a port that starts after a close stops by itself",
     "close with nothing sent; then start the other end, and make one turn"},
    {listener_closes, "closing stops that end at once, even within a batch",
     "post a and b; the listener closes its own end"},
    {closes_at_the_limit, "what a batch leaves is dealt with in the next turn",
     "post exactly 1,000 and close, and make two turns"},
    {outlives_its_loop, "a stopped port has nothing more to do with its loop",
     "stop a port and free its runtime; post; start it on another"},
    {locks, "what is shared is guarded", "start, post, one turn, and stop"},
    {wakes_safely, "the other thread may stop and destroy its loop at any time",
     "post to a started port, and then close"},
    {failures, "a start or a post that fails says so, and changes nothing",
     "start with no descriptors left, and post with no memory; then try again"},
    {two_threads, "nothing is lost or reordered between threads",
     "another thread posts 10,000 numbers, and closes"},
    {0},
};
