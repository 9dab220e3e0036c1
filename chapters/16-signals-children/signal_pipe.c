/* The self-pipe. A signal handler may do almost nothing, so ours only writes
 * the signal's number, as one byte, to a pipe that the loop watches. The loop
 * reads the bytes at a safe moment, and calls the watchers.
 *
 * A full pipe would lose signals of every kind, so each kind has a share of it.
 * All the shares together come to 4,096 bytes, which any pipe will hold. */
#include "signals.h"

#include "callbacks.h"
#include "queue_names.h"

#include <unistd.h>

/** Calls one watcher back. Afterwards it may no longer exist. */
static void notify(struct signals *signals, struct signal_watcher *watcher)
{
    struct core *core = signals->streams->core;

    TRACE(core, .kind = TRACE_RUN, .queue = QUEUE_SIGNALS, .subject = watcher,
          .text = watcher->name);
    RUN_CALLBACK(core, watcher->callback(core->loop, watcher));
}

void signals_catch(void *context, int number)
{
    struct signals *signals = context;
    unsigned char byte = (unsigned char)number;

    if (atomic_load(&signals->unread[number]) < SIGNAL_BACKLOG) {
        atomic_fetch_add(&signals->unread[number], 1);
        if (write(signals->write_end, &byte, 1) != 1) {
            atomic_fetch_sub(&signals->unread[number], 1);
        }
    }
}

static void mark_due(struct list *list, int number)
{
    for (struct link *link = list->head.next; link != &list->head;
         link = link->next) {
        struct signal_watcher *watcher =
            CONTAINER_OF(link, struct signal_watcher, link);

        watcher->due = watcher->number == number;
    }
}

/** Searches afresh each time, since a callback may stop or free any watcher. */
static struct signal_watcher *take_due(struct list *list)
{
    for (struct link *link = list->head.next; link != &list->head;
         link = link->next) {
        struct signal_watcher *watcher =
            CONTAINER_OF(link, struct signal_watcher, link);

        if (watcher->due) {
            watcher->due = false;
            return watcher;
        }
    }
    return NULL;
}

/** Only a byte that our handler has counted is a signal. Any other is noise. */
static bool is_expected(struct signals *signals, int number)
{
    return number < SIGNAL_LIMIT && atomic_load(&signals->unread[number]) > 0;
}

/* It reads only once, so that a storm of signals cannot hold up the loop. */
void signals_deliver(struct signals *signals)
{
    unsigned char numbers[SIGNAL_LIMIT * SIGNAL_BACKLOG];
    ssize_t count = read(signals->watcher.fd, numbers, sizeof numbers);
    struct signal_watcher *watcher;

    for (ssize_t i = 0; i < count; i++) {
        if (!is_expected(signals, numbers[i])) {
            continue;
        }
        atomic_fetch_sub(&signals->unread[numbers[i]], 1);
        mark_due(&signals->list, numbers[i]);
        while ((watcher = take_due(&signals->list)) != NULL) {
            notify(signals, watcher);
        }
    }
}
