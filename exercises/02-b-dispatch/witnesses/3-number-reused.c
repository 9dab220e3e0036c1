#include "twin.h"

static struct cue *pipes[2];

/** A new pipe's reading end gets the lowest free number: the one just closed.
 */
static void replace_both(void)
{
    for (int i = 0; i < 2; i++) {
        struct cue *silent = say("ghost");

        watcher_stop(&loop.poller, &pipes[i]->watcher);
        close(pipes[i]->watcher.fd);
        when_readable(silent);
        handle_unref(&loop.core, &silent->watcher.handle);
    }
}

static void script(void)
{
    for (int i = 0; i < 2; i++) {
        pipes[i] = say_then("heard", replace_both);
        echo_to(when_readable(pipes[i]));
        handle_unref(&loop.core, &pipes[i]->watcher.handle);
    }
    after(1000, say(NULL)); /* A deaf loop ends with this. */
}
