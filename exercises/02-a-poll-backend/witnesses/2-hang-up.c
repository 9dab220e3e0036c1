#include "twin.h"

static void script(void)
{
    use_poll_backend();
    after(1000, say("timer"));

    struct cue *reader = say("end");

    close(when_readable(reader));
    handle_unref(&loop.core,
                 &reader->watcher.handle); /* Lets a deaf loop end. */
}
