#include "exercise.h"

/* Why: a worker that listens is alive, so somebody has to hang up. But closing
 * a port stops that end at once, and the answers have not even been written
 * yet. Only the parent knows how many it is owed, so it closes after the last.
 * With no words there is no last answer, and it must close straight away. */

static void on_answer(struct runtime *runtime, struct port *port,
                      const char *answer)
{
    console_log(runtime, "%s", answer);
    // BEGIN answer
    struct shouting *shouting = port->context;

    if (++shouting->heard == shouting->count) {
        port_close(port);
    }
    // END
}

int shout_all(struct runtime *runtime, struct shouting *shouting)
{
    struct port *port = worker_port(shouting->worker);
    int error = port_listen(runtime, port, on_answer);

    port->context = shouting;
    for (size_t i = 0; i < shouting->count && error == 0; i++) {
        error = port_post(port, shouting->words[i]);
    }
    // BEGIN end
    if (shouting->count == 0 || error < 0) {
        port_close(port);
    }
    // END
    return error;
}
