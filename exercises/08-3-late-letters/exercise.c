#include "exercise.h"

static void on_wakeup(struct loop *loop, struct wakeup *wakeup)
{
    struct mailbox *mailbox = wakeup->context;

    pthread_mutex_lock(&mailbox->lock);
    struct link *link = list_shift(&mailbox->letters);
    pthread_mutex_unlock(&mailbox->lock);

    if (link != NULL) {
        mailbox->reader(loop, CONTAINER_OF(link, struct letter, link));
    }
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
