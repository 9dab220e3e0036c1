#include "twin.h"

static void script(void)
{
    struct cue *reader = say("pipe");

    after(1000, say("timer"));
    echo_to(when_readable(reader));
    handle_unref(&loop.core,
                 &reader->watcher.handle); /* Lets a deaf loop end. */
}
