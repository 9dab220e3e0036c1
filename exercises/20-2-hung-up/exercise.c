#include "exercise.h"

static void on_answer(struct runtime *runtime, struct port *port,
                      const char *answer)
{
    console_log(runtime, "%s", answer);
}

int shout_all(struct runtime *runtime, struct shouting *shouting)
{
    struct port *port = worker_port(shouting->worker);
    int error = port_listen(runtime, port, on_answer);

    port->context = shouting;
    for (size_t i = 0; i < shouting->count && error == 0; i++) {
        error = port_post(port, shouting->words[i]);
    }
    port_close(port);
    return error;
}
