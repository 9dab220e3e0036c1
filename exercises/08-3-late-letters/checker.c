#include "checker.h"
#include "exercise.h"
#include "loop.h"

enum {
    BURST = 1000
};

static struct loop loop;
static struct mailbox mailbox;
static struct letter burst[BURST];
static int locks, delivered;

int __real_pthread_mutex_lock(pthread_mutex_t *lock);

/** Counts the times that the mailbox's lock is taken. */
int __wrap_pthread_mutex_lock(pthread_mutex_t *lock)
{
    int error = __real_pthread_mutex_lock(lock);

    if (lock == &mailbox.lock) {
        locks++;
    }
    return error;
}

static void begin(void (*reader)(struct loop *, struct letter *))
{
    mailbox =
        (struct mailbox){.reader = reader, .lock = PTHREAD_MUTEX_INITIALIZER};
    delivered = 0;
    OK(loop_init(&loop, simulated()));
    OK(mailbox_open(&mailbox, &loop.wakeups));
}

static void read_aloud(struct loop *self, struct letter *letter)
{
    (void)self;
    note("%s", letter->text);
}

static void example(void)
{
    struct letter letters[] = {
        {.text = "one"}, {.text = "two"}, {.text = "three"}};

    begin(read_aloud);
    for (int i = 0; i < 3; i++) {
        mailbox_post(&mailbox, &letters[i]);
    }
    OK(loop_run_mode(&loop, RUN_NOWAIT));
    loop_destroy(&loop);
    expect_example();
}

static void write_back(struct loop *self, struct letter *letter)
{
    expect(pthread_mutex_trylock(&mailbox.lock) == 0,
           "the lock to be free while a letter is read", "it is held");
    pthread_mutex_unlock(&mailbox.lock);
    note("turn-%d", (int)self->core.turn);
    if (++delivered < 3) {
        mailbox_post(&mailbox, letter);
    }
}

static void pen_friends(void)
{
    struct letter letter = {.text = "again"};

    begin(write_back);
    mailbox_post(&mailbox, &letter);
    for (int i = 0; i < 4; i++) {
        OK(loop_run_mode(&loop, RUN_NOWAIT));
    }
    loop_destroy(&loop);
    expect_output("turn-1 turn-2 turn-3");
}

static void *post_burst(void *context)
{
    for (int i = 0; i < BURST; i++) {
        mailbox_post(&mailbox, &burst[i]);
    }
    return context;
}

static void count_in_order(struct loop *self, struct letter *letter)
{
    (void)self;
    expect_number("the next letter", letter - burst, delivered++);
}

static void from_another_thread(void)
{
    pthread_t thread;

    begin(count_in_order);
    OK(-pthread_create(&thread, NULL, post_burst, NULL));
    OK(-pthread_join(thread, NULL));
    locks = 0;
    for (int i = 0; i < 4; i++) {
        OK(loop_run_mode(&loop, RUN_NOWAIT));
        note("%d", delivered);
    }
    expect(locks > 0, "the lock to be taken for the list", "it never was");
    loop_destroy(&loop);
    expect_output("300 600 900 1000");
}

static void do_nothing(struct loop *self, struct timer *timer)
{
    (void)self;
    (void)timer;
}

static void back_to_sleep(void)
{
    struct letter letter = {.text = "one"};
    struct timer timer = {.callback = do_nothing};

    begin(read_aloud);
    mailbox_post(&mailbox, &letter);
    OK(timer_start(&loop.timers, &timer, 1000));
    for (int i = 0; i < 5 && timer.handle.active; i++) {
        OK(loop_run_mode(&loop, RUN_ONCE));
    }
    expect(!timer.handle.active, "a wait until the timer",
           "a wake-up in every turn");
    loop_destroy(&loop);
    expect_output("one");
}

static void one_too_many(void)
{
    begin(count_in_order);
    for (int i = 0; i <= BUNDLE; i++) {
        mailbox_post(&mailbox, &burst[i]);
    }
    for (int i = 0; i < 2; i++) {
        OK(loop_run_mode(&loop, RUN_NOWAIT));
        note("%d", delivered);
    }
    loop_destroy(&loop);
    expect_output("300 301");
}

static void two_pen_friends(void)
{
    struct letter letters[] = {{.text = "one"}, {.text = "two"}};

    begin(write_back);
    mailbox_post(&mailbox, &letters[0]);
    mailbox_post(&mailbox, &letters[1]);
    for (int i = 0; i < 3; i++) {
        OK(loop_run_mode(&loop, RUN_NOWAIT));
    }
    loop_destroy(&loop);
    expect_output("turn-1 turn-1 turn-2 turn-2");
}

const struct scenario scenarios[] = {
    {example, "one poll delivers the letters that were waiting, in order",
     "post one, two and three, and make one turn"},
    {pen_friends, "a reader can post, and its letter waits for the next turn",
     "a reader posts its letter again, twice"},
    {from_another_thread, "a flood is read a bundle a turn, to its end",
     "a thread posts 1,000 letters, and they are counted after each turn"},
    {back_to_sleep, "the loop sleeps once the mailbox is empty",
     "post one letter, while a timer is due in 1 s"},
    {one_too_many, "even a single letter that is left over follows",
     "post 301 letters, and count them after each turn"},
    {two_pen_friends, "a letter that is posted again does not disturb the rest",
     "post two letters; the reader posts each again, once"},
    {0}};
