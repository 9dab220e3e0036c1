#include "sample.h"
#include "workers.h"

static struct channel channel;

static void hear_once(struct runtime *runtime, struct port *port,
                      const char *message)
{
    console_log(runtime, "%s", message);
    port_stop(port);
}

static void listen_now(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "listening");
    MUST(port_listen(runtime, &channel.ends[1], hear_once));
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(channel_init(&channel));
    MUST(port_post(&channel.ends[0], "early"));
    MUST(set_timeout(runtime, (struct task){.run = listen_now}, 10));
}
