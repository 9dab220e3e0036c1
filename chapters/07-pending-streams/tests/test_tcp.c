#include "greeter.h"
#include "wiring.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

static const char loopback[] = "127.0.0.1";

static struct loop loop;
static struct listener listener;
static struct stream client;
static struct stream_request connecting;
static int accepted; /* The latest answer that the listener gave. */
static int answers;

static void note_connection(struct loop *self, struct listener *which, int fd)
{
    (void)which;
    CHECK(strcmp(self->core.phase, "poll") == 0);
    accepted = fd;
    answers++;
}

/** Returns the port that `listener` is on, or an error. */
static int begin_on(const char *host)
{
    SUCCEEDS(loop_init(&loop, simulated()));
    listener = (struct listener){.on_connection = note_connection};
    client = (struct stream){.on_read = print_read};
    connecting = labelled("connect");
    answers = 0;
    return tcp_listen(&loop.streams, &listener, host, 0);
}

static void await_answer(void)
{
    for (int before = answers; answers == before;) {
        CHECK_EQUAL(loop_run_mode(&loop, RUN_ONCE), 1);
    }
}

static void write_while_connecting(const char *host, int port)
{
    struct stream_request early = labelled("early");
    char got[8] = "";

    SUCCEEDS(tcp_connect(&loop.streams, &client, &connecting, host, port));
    SUCCEEDS(stream_write(&client, &early, "hello", 5));
    await_answer();
    listener_close(&listener);
    SUCCEEDS(loop_run(&loop));
    CHECK_OUTPUT("connect:ok@poll early:ok@poll");
    CHECK_EQUAL(read(accepted, got, sizeof got), 5);
    CHECK(strcmp(got, "hello") == 0);
    close(accepted);
    wind_up(&loop, &client);
}

static void a_write_may_precede_the_connection(void)
{
    write_while_connecting(loopback, begin_on(loopback));
}

static void the_same_holds_on_ipv6(void)
{
    int port = begin_on("::1");

    if (port == -EAFNOSUPPORT || port == -EADDRNOTAVAIL) {
        puts("IPv6 was not tried: this machine has no ::1.");
        loop_destroy(&loop);
    } else {
        write_while_connecting("::1", port);
    }
}

static void a_refusal_reaches_every_request(void)
{
    struct stream_request early = labelled("early");
    int port, deaf = bind_loopback(&port); /* It never listens. */

    begin_on(loopback);
    listener_close(&listener);
    SUCCEEDS(tcp_connect(&loop.streams, &client, &connecting, loopback, port));
    SUCCEEDS(stream_write(&client, &early, "hello", 5));
    SUCCEEDS(loop_run(&loop));
    CHECK_OUTPUT("connect:refused@poll early:refused@poll");
    close(deaf);
    wind_up(&loop, &client);
}

static void closing_cancels_a_connect(void)
{
    int port = begin_on(loopback);

    SUCCEEDS(tcp_connect(&loop.streams, &client, &connecting, loopback, port));
    listener_close(&listener);
    wind_up(&loop, &client);
    CHECK_OUTPUT("connect:cancelled@close");
}

static void a_reset_reaches_the_reader_and_the_writer(void)
{
    struct stream_request late = labelled("late");
    int caller = dial(begin_on(loopback));

    await_answer();
    listener_close(&listener);
    SUCCEEDS(stream_open(&loop.streams, &client, accepted));
    SUCCEEDS(stream_read_start(&client));
    make_close_abrupt(caller);
    close(caller);
    SUCCEEDS(loop_run(&loop));
    SUCCEEDS(stream_write(&client, &late, "x", 1));
    SUCCEEDS(loop_run(&loop));
    CHECK_OUTPUT("end:reset late:broken@pending");
    wind_up(&loop, &client);
}

static void a_listener_accepts_one_caller_a_turn(void)
{
    int port = begin_on(loopback);
    int callers[] = {dial(port), dial(port), dial(port)};

    for (int i = 0; i < 3; i++) {
        await_answer();
        CHECK_EQUAL(answers, i + 1);
        SUCCEEDS(close(accepted));
        close(callers[i]);
    }
    listener_close(&listener);
    CHECK(!loop_is_alive(&loop));
    loop_destroy(&loop);
}

static void without_descriptors_a_listener_rests_and_recovers(void)
{
    int caller = dial(begin_on(loopback));
    struct rlimit usual;

    SUCCEEDS(getrlimit(RLIMIT_NOFILE, &usual));
    SUCCEEDS(setrlimit(RLIMIT_NOFILE,
                       &(struct rlimit){(rlim_t)caller + 1, usual.rlim_max}));
    for (int rests = 0; rests < 5; rests++) {
        await_answer();
        CHECK_EQUAL(accepted, -EMFILE);
        CHECK_EQUAL(loop.core.now, rests * LISTENER_REST_MS);
    }
    CHECK_EQUAL(observed.waits, 9); /* Five attempts and four rests. */
    SUCCEEDS(setrlimit(RLIMIT_NOFILE, &usual));
    await_answer();
    SUCCEEDS(close(accepted));
    close(caller);
    listener_close(&listener);
    loop_destroy(&loop);
}

static void bad_addresses_are_refused(void)
{
    int port = begin_on(loopback);
    struct listener other = {.on_connection = note_connection};
    struct streams *streams = &loop.streams;

    CHECK_EQUAL(tcp_listen(streams, &other, loopback, port), -EADDRINUSE);
    CHECK_EQUAL(tcp_listen(streams, &other, loopback, 65536), -EINVAL);
    CHECK_EQUAL(tcp_listen(streams, &other, "localhost", 0), -EINVAL);
    CHECK_EQUAL(tcp_connect(streams, &client, &connecting, "", port), -EINVAL);
    listener_close(&other);
    listener_close(&listener);
    listener_close(&listener);
    CHECK(!loop_is_alive(&loop));
    loop_destroy(&loop);
}

static void the_greeter_waits_for_the_whole_request(void)
{
    int caller = dial(begin_on(loopback));
    char reply[256] = "";

    await_answer();
    greet_visitor(&loop, &listener, accepted);
    listener_close(&listener);
    for (const char *next = "GET / HTTP/1.0\r\nA: b\r\n\r\n"; *next; next++) {
        CHECK(recv(caller, reply, 1, MSG_DONTWAIT) < 0);
        CHECK_EQUAL(write(caller, next, 1), 1);
        CHECK_EQUAL(loop_run_mode(&loop, RUN_ONCE), 1);
    }
    CHECK(recv(caller, reply, sizeof reply - 1, MSG_WAITALL) > 0);
    CHECK(strstr(reply, "\r\n\r\nHello from the loop.\n") != NULL);
    close(caller);
    SUCCEEDS(loop_run(&loop));
    loop_destroy(&loop);
}

CASES(CASE(a_write_may_precede_the_connection), CASE(the_same_holds_on_ipv6),
      CASE(a_refusal_reaches_every_request), CASE(closing_cancels_a_connect),
      CASE(a_reset_reaches_the_reader_and_the_writer),
      CASE(a_listener_accepts_one_caller_a_turn),
      CASE(without_descriptors_a_listener_rests_and_recovers),
      CASE(bad_addresses_are_refused),
      CASE(the_greeter_waits_for_the_whole_request));
