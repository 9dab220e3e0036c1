/** @file
 * Two pipes are ready in one batch. The first callback closes the other pipe,
 * and opens an empty one that gets the same descriptor number.
 */
#include "demo.h"
#include "loop.h"

#include <errno.h>
#include <unistd.h>

struct mailbox {
    struct watcher watcher;
    int write_end;
};

static struct mailbox boxes[2];

static void open_box(struct loop *loop, struct mailbox *box,
                     void (*callback)(struct loop *, struct watcher *, int))
{
    int ends[2];

    MUST(pipe(ends) < 0 ? -errno : 0);
    *box = (struct mailbox){{.callback = callback, .fd = ends[0]}, ends[1]};
    MUST(watcher_start(&loop->poller, &box->watcher, READABLE));
}

static void close_box(struct loop *loop, struct mailbox *box)
{
    watcher_stop(&loop->poller, &box->watcher);
    close(box->watcher.fd);
    close(box->write_end);
}

static void on_newcomer(struct loop *loop, struct watcher *watcher, int ready)
{
    (void)watcher;
    (void)ready;
    print_line(&loop->core, "WRONG: an empty pipe was called readable");
}

static void on_mail(struct loop *loop, struct watcher *watcher, int ready)
{
    struct mailbox *own = CONTAINER_OF(watcher, struct mailbox, watcher);
    struct mailbox *other = own == &boxes[0] ? &boxes[1] : &boxes[0];
    int old_number = other->watcher.fd;

    MUST(ready);
    close_box(loop, other);
    open_box(loop, other, on_newcomer);
    print_line(&loop->core, "the new pipe has %s number",
               other->watcher.fd == old_number ? "the same" : "another");
    close_box(loop, own);
}

static void give_up(struct loop *loop, struct timer *timer)
{
    (void)timer;
    print_line(&loop->core, "100 ms later: giving up on it");
    close_box(loop, &boxes[boxes[0].watcher.handle.active ? 0 : 1]);
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct loop loop;
    struct timer patience = {.callback = give_up};

    MUST(loop_init(&loop, demo_options(&demo, argc, argv)));
    for (int i = 0; i < 2; i++) {
        open_box(&loop, &boxes[i], on_mail);
        MUST(write(boxes[i].write_end, "!", 1) < 0 ? -errno : 0);
    }
    MUST(timer_start(&loop.timers, &patience, 100));
    MUST(loop_run(&loop));
    loop_destroy(&loop);
    return 0;
}
