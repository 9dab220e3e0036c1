/*
 * A thread can sleep in only one place, so the host does the waiting for both
 * loops. A watcher stands for all the guest's I/O, and for its wish to go on
 * living. A timer stands for all its timers. A prepare hook lets it get ready.
 */
#include "guest.h"

static void give_up(struct guest *guest, int error)
{
    guest_stop(guest);
    guest->on_error(guest, error);
}

void guest_refresh(struct guest *guest)
{
    if (guest->is_alive(guest)) {
        handle_ref(guest->poller->core, &guest->watcher.handle);
    } else {
        handle_unref(guest->poller->core, &guest->watcher.handle);
    }
}

void guest_do_chores(struct guest *guest)
{
    guest->run_turn(guest, false);
    guest_refresh(guest);
}

static void on_readable(struct loop *loop, struct watcher *watcher, int ready)
{
    struct guest *guest = watcher->context;

    (void)loop;
    if (ready < 0) {
        give_up(guest, ready);
        return;
    }
    guest->run_turn(guest, true);
    guest_refresh(guest);
}

static void on_alarm(struct loop *loop, struct timer *alarm)
{
    (void)loop;
    guest_do_chores(alarm->context);
}

/* One round of chores only: a guest that always has more must not hog us. */
static void before_poll(struct loop *loop, struct hook *hook)
{
    struct guest *guest = hook->context;
    int timeout = guest->timeout(guest);

    (void)loop;
    if (timeout == 0) {
        guest_do_chores(guest);
        timeout = guest->watcher.handle.active ? guest->timeout(guest) : -1;
    }
    if (timeout < 0) {
        timer_stop(guest->timers, &guest->alarm);
        return;
    }
    int error = timer_start(guest->timers, &guest->alarm, (uint64_t)timeout);

    if (error < 0) {
        give_up(guest, error);
    }
}

int guest_start(struct guest *guest, struct poller *poller,
                struct hooks *prepare, struct timers *timers)
{
    guest->poller = poller;
    guest->prepare = prepare;
    guest->timers = timers;
    guest->watcher = (struct watcher){
        .callback = on_readable, .context = guest, .fd = guest->fd};
    guest->hook = (struct hook){.callback = before_poll, .context = guest};
    guest->alarm = (struct timer){.callback = on_alarm, .context = guest};
    handle_unref(poller->core, &guest->hook.handle);
    handle_unref(poller->core, &guest->alarm.handle);
    guest_refresh(guest);

    int error = watcher_start(poller, &guest->watcher, READABLE);

    return error < 0 ? error : hook_start(prepare, &guest->hook);
}

void guest_stop(struct guest *guest)
{
    watcher_stop(guest->poller, &guest->watcher);
    hook_stop(guest->prepare, &guest->hook);
    timer_stop(guest->timers, &guest->alarm);
}
