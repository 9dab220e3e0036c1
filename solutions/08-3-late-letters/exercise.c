#include "exercise.h"

/* Why: sends coalesce, so one callback may stand for any number of letters, and
 * it has to take them all. Moving the list aside does three jobs. The lock is
 * held only for a moment. Readers run without it, so they can post. And what
 * they post goes on the real list, with a fresh wake-up, for the next turn. */

static void on_wakeup(struct loop *loop, struct wakeup *wakeup)
{
    struct mailbox *mailbox = wakeup->context;
    // BEGIN deliver
    struct list taken;
    struct link *link;

    pthread_mutex_lock(&mailbox->lock);
    list_move(&mailbox->letters, &taken);
    pthread_mutex_unlock(&mailbox->lock);

    while ((link = list_shift(&taken)) != NULL) {
        mailbox->reader(loop, CONTAINER_OF(link, struct letter, link));
    }
    // END
}

int mailbox_open(struct mailbox *mailbox, struct wakeups *wakeups)
{
    mailbox->wakeups = wakeups;
    mailbox->wakeup =
        (struct wakeup){.callback = on_wakeup, .context = mailbox};
    list_init(&mailbox->letters);
    return wakeup_start(wakeups, &mailbox->wakeup);
}

void mailbox_post(struct mailbox *mailbox, struct letter *letter)
{
    pthread_mutex_lock(&mailbox->lock);
    list_append(&mailbox->letters, &letter->link);
    pthread_mutex_unlock(&mailbox->lock);
    wakeup_send(mailbox->wakeups, &mailbox->wakeup);
}
