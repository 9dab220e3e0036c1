#include "twin.h"

static struct cue *pipes[2];

static void destroy_both(void)
{
    for (int i = 0; i < 2; i++) {
        watcher_stop(&loop.poller, &pipes[i]->watcher);
        close(pipes[i]->watcher.fd);
    }
}

static void script(void)
{
    for (int i = 0; i < 2; i++) {
        pipes[i] = say_then("heard", destroy_both);
        echo_to(when_readable(pipes[i]));
        handle_unref(&loop.core, &pipes[i]->watcher.handle);
    }
    after(1000, say(NULL)); /* A deaf loop ends with this. */
}
