#include "chatty_worker.h"

static void leave(struct runtime *runtime, struct port *port,
                  const char *message)
{
    (void)runtime;
    (void)message;
    port_stop(port);
}

static void post_and_stay(struct runtime *runtime, void *worker)
{
    post_letters(runtime, worker);
    MUST(port_listen(runtime, worker_parent_port(worker), leave));
}

void script(struct runtime *runtime, void *context)
{
    static struct worker worker;

    (void)context;
    start_chatty(&worker, runtime, post_and_stay);
    console_log(runtime, "script");
}
