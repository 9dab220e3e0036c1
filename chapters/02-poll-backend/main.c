/** @file
 * One wait serves both a pipe and a timer.
 */
#include "demo.h"
#include "loop.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static void post(int fd, const char *letter)
{
    MUST(write(fd, letter, strlen(letter)) < 0 ? -errno : 0);
}

static void post_last_letter(struct loop *loop, struct timer *timer)
{
    const int *write_end = timer->context;

    print_line(&loop->core, "timer: posting a letter and hanging up");
    post(*write_end, "goodbye");
    close(*write_end);
}

static void read_letter(struct loop *loop, struct watcher *watcher, int ready)
{
    char letter[64];

    MUST(ready);
    ssize_t length = read(watcher->fd, letter, sizeof letter);

    if (length > 0) {
        print_line(&loop->core, "pipe: %.*s", (int)length, letter);
    } else {
        print_line(&loop->core, "pipe: closed");
        watcher_stop(&loop->poller, watcher);
        close(watcher->fd);
    }
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct loop loop;
    int ends[2]; /* What is written to ends[1] comes out of ends[0]. */

    MUST(loop_init(&loop, demo_options(&demo, argc, argv)));
    MUST(pipe(ends) < 0 ? -errno : 0);

    struct watcher letterbox = {.callback = read_letter, .fd = ends[0]};
    struct timer postman = {.callback = post_last_letter, .context = &ends[1]};

    trace_name(&loop.core, &letterbox, "letterbox");
    trace_name(&loop.core, &postman, "postman");
    MUST(watcher_start(&loop.poller, &letterbox, READABLE));
    MUST(timer_start(&loop.timers, &postman, 200));
    post(ends[1], "hello");

    MUST(loop_run(&loop));
    loop_destroy(&loop);
    return 0;
}
