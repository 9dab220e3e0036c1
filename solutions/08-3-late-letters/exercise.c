#include "exercise.h"

/* Why: sends coalesce, so one callback may stand for any number of letters.
 * Whatever it leaves behind has no wake-up coming, so it must send one itself.
 * The bundle is moved aside first. That way readers run without the lock, so
 * they can post, and what they post joins the real list and waits its turn. */

static void on_wakeup(struct loop *loop, struct wakeup *wakeup)
{
    struct mailbox *mailbox = wakeup->context;
    // BEGIN deliver
    struct list taken;
    struct link *link;

    list_init(&taken);
    pthread_mutex_lock(&mailbox->lock);
    for (int i = 0; i < BUNDLE && !list_is_empty(&mailbox->letters); i++) {
        list_append(&taken, list_shift(&mailbox->letters));
    }
    // END
    // BEGIN again
    if (!list_is_empty(&mailbox->letters)) {
        wakeup_send(mailbox->wakeups, wakeup);
    }
    // END
    // BEGIN read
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
