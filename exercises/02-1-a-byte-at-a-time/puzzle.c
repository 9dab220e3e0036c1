#include "demo.h"
#include "loop.h"

#include <unistd.h>

static int ends[2];

static void say(struct loop *loop, struct timer *timer)
{
    print_line(&loop->core, "%s", (char *)timer->context);
}

static void write_and_hang_up(struct loop *loop, struct timer *timer)
{
    MUST(write(ends[1], "abc", 3));
    close(ends[1]);
    print_line(&loop->core, "sent");
    MUST(timer_start(&loop->timers, timer->context, 0));
}

static void read_one(struct loop *loop, struct watcher *watcher, int ready)
{
    char byte;

    MUST(ready);
    if (read(watcher->fd, &byte, 1) == 1) {
        print_line(&loop->core, "%c", byte);
    } else {
        print_line(&loop->core, "end");
        watcher_stop(&loop->poller, watcher);
    }
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct loop loop;

    MUST(loop_init(&loop, demo_options(&demo, argc, argv)));
    MUST(pipe(ends));

    struct watcher reader = {.callback = read_one, .fd = ends[0]};
    struct timer zero = {.callback = say, .context = "zero"};
    struct timer sender = {.callback = write_and_hang_up, .context = &zero};
    struct timer ten = {.callback = say, .context = "ten"};
    struct timer twenty = {.callback = say, .context = "twenty"};

    MUST(watcher_start(&loop.poller, &reader, READABLE));
    MUST(timer_start(&loop.timers, &twenty, 20));
    MUST(timer_start(&loop.timers, &sender, 10));
    MUST(timer_start(&loop.timers, &ten, 10));

    MUST(loop_run(&loop));
    loop_destroy(&loop);
    return 0;
}
