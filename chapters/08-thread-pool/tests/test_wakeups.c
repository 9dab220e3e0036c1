#include "wiring.h"

#include <sys/ioctl.h>

static struct loop loop;

static void announce(struct loop *self, struct wakeup *wakeup)
{
    print_line(&self->core, "%s@%s", (char *)wakeup->context, self->core.phase);
}

static void sends_coalesce_and_run_in_start_order(void)
{
    struct wakeup a = {.callback = announce, .context = "a"};
    struct wakeup b = {.callback = announce, .context = "b"};
    struct wakeup c = {.callback = announce, .context = "c"};
    int bytes;

    SUCCEEDS(loop_init(&loop, simulated()));
    SUCCEEDS(wakeup_start(&loop.wakeups, &a));
    SUCCEEDS(wakeup_start(&loop.wakeups, &b));
    SUCCEEDS(wakeup_start(&loop.wakeups, &c));
    for (int i = 0; i < 1000; i++) {
        wakeup_send(&loop.wakeups, &c);
        wakeup_send(&loop.wakeups, &a);
    }
    SUCCEEDS(ioctl(loop.wakeups.watcher.fd, FIONREAD, &bytes));
    CHECK_EQUAL(bytes, 2);
    turn(&loop);
    turn(&loop);
    CHECK_OUTPUT("a@poll c@poll");
    loop_destroy(&loop);
}

static void send_again(struct loop *self, struct wakeup *wakeup)
{
    announce(self, wakeup);
    wakeup_send(&self->wakeups, wakeup);
}

static void a_send_during_the_callback_is_kept_for_the_next_turn(void)
{
    struct wakeup a = {.callback = send_again, .context = "a"};

    SUCCEEDS(loop_init(&loop, simulated()));
    SUCCEEDS(wakeup_start(&loop.wakeups, &a));
    wakeup_send(&loop.wakeups, &a);
    for (int i = 0; i < 3; i++) {
        turn(&loop);
        CHECK_OUTPUT("a@poll");
    }
    wakeup_stop(&loop.wakeups, &a);
    SUCCEEDS(loop_run(&loop));
    CHECK_OUTPUT("");
    loop_destroy(&loop);
}

enum {
    SENDERS = 3,
    SENDS = 20000
};

static atomic_int news;

static void *send_news(void *wakeup)
{
    for (int i = 0; i < SENDS; i++) {
        news++;
        wakeup_send(&loop.wakeups, wakeup);
    }
    return NULL;
}

static void stop_at_last_news(struct loop *self, struct wakeup *wakeup)
{
    if (news == SENDERS * SENDS) {
        wakeup_stop(&self->wakeups, wakeup);
    }
}

/** Were the last send lost, the run would never end. */
static void no_send_from_another_thread_is_lost(void)
{
    struct wakeup wakeup = {.callback = stop_at_last_news};
    pthread_t senders[SENDERS];

    news = 0;
    SUCCEEDS(loop_init(&loop, real()));
    SUCCEEDS(wakeup_start(&loop.wakeups, &wakeup));
    for (int i = 0; i < SENDERS; i++) {
        SUCCEEDS(pthread_create(&senders[i], NULL, send_news, &wakeup));
    }
    SUCCEEDS(loop_run(&loop));
    CHECK_EQUAL(news, SENDERS * SENDS);
    for (int i = 0; i < SENDERS; i++) {
        SUCCEEDS(pthread_join(senders[i], NULL));
    }
    loop_destroy(&loop);
}

CASES(CASE(sends_coalesce_and_run_in_start_order),
      CASE(a_send_during_the_callback_is_kept_for_the_next_turn),
      CASE(no_send_from_another_thread_is_lost));
