#include "chatty_worker.h"

#include <poll.h>

void script(struct runtime *runtime, void *context)
{
    static struct worker worker;

    (void)context;
    start_chatty(&worker, runtime, post_letters);
    while (!atomic_load(&worker.ended.sent)) {
        poll(NULL, 0, 1); /* Block until the worker is gone. */
    }
}
