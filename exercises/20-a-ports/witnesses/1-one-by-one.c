#include "sample.h"
#include "workers.h"

static struct channel channel;

static void hear(struct runtime *runtime, struct port *port,
                 const char *message)
{
    (void)port;
    console_log(runtime, "%s", message);
    MUST(queue_microtask(runtime, say("microtask")));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(channel_init(&channel));
    MUST(set_immediate(runtime, say("immediate")));
    MUST(port_listen(runtime, &channel.ends[1], hear));
    MUST(port_post(&channel.ends[0], "a"));
    MUST(port_post(&channel.ends[0], "b"));
    port_close(&channel.ends[0]);
}
