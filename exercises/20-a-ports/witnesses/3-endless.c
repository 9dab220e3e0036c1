#include "sample.h"
#include "workers.h"

static struct channel channel;
static int heard;

static void post_again(struct runtime *runtime, struct port *port,
                       const char *message)
{
    (void)runtime;
    heard++;
    MUST(port_post(port->other, message));
}

static void report(struct runtime *runtime, void *context)
{
    (void)context;
    console_log(runtime, "%d", heard);
    port_close(&channel.ends[1]);
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(channel_init(&channel));
    MUST(port_listen(runtime, &channel.ends[1], post_again));
    MUST(port_post(&channel.ends[0], "again"));
    MUST(set_immediate(runtime, (struct task){.run = report}));
}
