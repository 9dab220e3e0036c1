/* Starts the example, which the build names in EXAMPLE, and talks to it. */
#include "wiring.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

/** Starts the server, and returns the port that it says it is on. */
static int start_example(pid_t *server)
{
    char line[64] = "";
    int log[2];

    SUCCEEDS(pipe(log));
    *server = fork();
    CHECK(*server >= 0);
    if (*server == 0) {
        alarm(60); /* It must not outlive a failed test for long. */
        signal(SIGPIPE, SIG_DFL);
        close(log[0]);
        dup2(log[1], STDOUT_FILENO);
        execl(EXAMPLE, "shout", "0", (char *)NULL);
        _exit(127);
    }
    close(log[1]);
    CHECK(read(log[0], line, sizeof line - 1) > 0);
    close(log[0]); /* Whatever else it prints goes to nobody. */
    CHECK(strncmp(line, "listening on port ", 18) == 0);
    return (int)strtol(line + 18, NULL, 10);
}

static void check_it_shouts(int port)
{
    int client = dial(port);
    char reply[16] = "";

    CHECK_EQUAL(write(client, "Hello!", 6), 6);
    SUCCEEDS(shutdown(client, SHUT_WR));
    CHECK_EQUAL(recv(client, reply, sizeof reply - 1, MSG_WAITALL), 6);
    CHECK(strcmp(reply, "HELLO!") == 0);
    close(client);
}

static void it_serves_others_while_one_client_waits_and_then_resets(void)
{
    pid_t server;
    int port = start_example(&server);
    int silent = dial(port);

    check_it_shouts(port);
    make_close_abrupt(silent);
    close(silent); /* It logs this, though its log has lost its reader. */
    check_it_shouts(port);
    check_it_shouts(port);
    SUCCEEDS(kill(server, SIGKILL));
    CHECK_EQUAL(waitpid(server, NULL, 0), server);
}

CASES(CASE(it_serves_others_while_one_client_waits_and_then_resets));
