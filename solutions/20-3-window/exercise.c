#include "exercise.h"

/* Why: each reply is a permit for one more job, so the inbox can never hold
 * more than the window. The start and a reply are the same event, "there may be
 * room", and one function serves both. It also sees the end, which needs two
 * things to be true, and either may be the last to become so. */

// BEGIN helpers
static void top_up(struct port *port, struct feed *feed)
{
    while (!feed->has_run_dry && feed->unanswered < feed->window) {
        const char *job = feed->next();

        feed->has_run_dry = job == NULL;
        if (job != NULL) {
            (void)port_post(port, job);
            feed->unanswered++;
        }
    }
    if (feed->unanswered == 0) {
        port_close(port);
    }
}

static void on_reply(struct runtime *runtime, struct port *port,
                     const char *reply)
{
    struct feed *feed = port->context;

    (void)runtime;
    (void)reply;
    feed->unanswered--;
    top_up(port, feed);
}
// END

int feed_start(struct runtime *runtime, struct port *port, struct feed *feed)
{
    // BEGIN start
    int error = port_listen(runtime, port, on_reply);

    if (error == 0) {
        port->context = feed;
        top_up(port, feed);
    }
    return error;
    // END
}
