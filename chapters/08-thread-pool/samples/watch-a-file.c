/** @file
 * Tries to treat a file as chapter 2 treated a pipe.
 */
#include "demo.h"
#include "loop.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static void on_ready(struct loop *loop, struct watcher *watcher, int ready)
{
    print_line(&loop->core, "%s", ready < 0 ? strerror(-ready) : "readable");
    watcher_stop(&loop->poller, watcher);
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct loop loop;
    struct watcher watcher = {.callback = on_ready};

    MUST(loop_init(&loop, demo_options(&demo, argc, argv)));
    watcher.fd = open(__FILE__, O_RDONLY | O_NONBLOCK);
    MUST(watcher.fd < 0 ? -errno : 0);
    MUST(watcher_start(&loop.poller, &watcher, READABLE));
    MUST(loop_run(&loop));
    close(watcher.fd);
    loop_destroy(&loop);
    return 0;
}
