#include "greeter.h"
#include "wiring.h"

#include <netinet/tcp.h>
#include <poll.h>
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

/** Leaves out the phase: some kernels refuse inside connect() itself. */
static void print_status(struct loop *self, struct stream_request *request,
                         int status)
{
    print_line(&self->core, "%s:%s", (char *)request->context,
               status_name(status));
}

static void a_refusal_reaches_every_request(void)
{
    struct stream_request early = labelled("early");
    struct stream_request last = labelled("shutdown");
    int port = begin_on(loopback);

    connecting.callback = early.callback = last.callback = print_status;
    listener_close(&listener);
    SUCCEEDS(tcp_connect(&loop.streams, &client, &connecting, loopback, port));
    SUCCEEDS(stream_write(&client, &early, "hello", 5));
    SUCCEEDS(stream_shutdown(&client, &last));
    SUCCEEDS(stream_read_start(&client));
    SUCCEEDS(loop_run(&loop));
    CHECK_OUTPUT(
        "connect:refused early:cancelled shutdown:refused end:refused");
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

/** Opens `client` on an accepted connection, and returns the other end. */
static int begin_connected(void)
{
    int peer = dial(begin_on(loopback));

    await_answer();
    listener_close(&listener);
    SUCCEEDS(stream_open(&loop.streams, &client, accepted));
    return peer;
}

/** Returns once the reset has arrived. */
static void reset_by(int peer)
{
    make_close_abrupt(peer);
    close(peer);
    CHECK_EQUAL(poll(&(struct pollfd){accepted, POLLIN, 0}, 1, 10000), 1);
}

static void expect_failure(struct loop *self, struct stream_request *request,
                           int status)
{
    (void)request;
    CHECK(status == -ECONNRESET || status == -EPIPE);
    print_line(&self->core, "failed");
}

static void a_reset_under_a_stuck_write_reaches_the_reader_first(void)
{
    static char flood[32 * 1024 * 1024];
    struct stream_request stuck = {.callback = expect_failure};
    int peer = begin_connected();

    SUCCEEDS(stream_read_start(&client));
    SUCCEEDS(stream_write(&client, &stuck, flood, sizeof flood));
    reset_by(peer);
    SUCCEEDS(loop_run(&loop));
    CHECK_OUTPUT("end:reset failed");
    wind_up(&loop, &client);
}

static void a_reset_that_a_write_met_is_no_clean_end_for_any_read(void)
{
    struct stream_request first = {.callback = expect_failure};

    reset_by(begin_connected());
    SUCCEEDS(stream_write(&client, &first, "x", 1));
    for (int reads = 0; reads < 2; reads++) {
        SUCCEEDS(stream_read_start(&client));
        SUCCEEDS(loop_run(&loop));
    }
    CHECK_OUTPUT("failed end:reset end:reset");
    wind_up(&loop, &client);
}

static void a_reset_reaches_the_reader_and_the_writer(void)
{
    struct stream_request late = labelled("late");

    reset_by(begin_connected());
    SUCCEEDS(stream_read_start(&client));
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
    int port = begin_on(loopback);
    int callers[6]; /* One for each attempt: macOS drops whom it cannot take. */
    struct rlimit usual;

    for (int i = 0; i < 6; i++) {
        callers[i] = dial(port);
    }
    SUCCEEDS(getrlimit(RLIMIT_NOFILE, &usual));
    SUCCEEDS(setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)callers[5] + 1,
                                                       usual.rlim_max}));
    for (int rests = 0; rests < 5; rests++) {
        await_answer();
        CHECK_EQUAL(accepted, -EMFILE);
        CHECK_EQUAL(loop.core.now, rests * LISTENER_REST_MS);
    }
    CHECK_EQUAL(observed.waits, 9); /* Five attempts and four rests. */
    SUCCEEDS(setrlimit(RLIMIT_NOFILE, &usual));
    await_answer();
    SUCCEEDS(close(accepted));
    for (int i = 0; i < 6; i++) {
        close(callers[i]);
    }
    listener_close(&listener);
    loop_destroy(&loop);
}

static bool sends_at_once(void)
{
    int on;
    socklen_t size = sizeof on;

    SUCCEEDS(
        getsockopt(client.watcher.fd, IPPROTO_TCP, TCP_NODELAY, &on, &size));
    return on != 0;
}

static void nagles_delay_can_be_turned_off_and_on(void)
{
    int port = begin_on(loopback);
    struct stream local = {0};
    int peer = open_with_peer(&loop, &local);

    SUCCEEDS(tcp_connect(&loop.streams, &client, &connecting, loopback, port));
    CHECK(!sends_at_once());
    SUCCEEDS(tcp_set_no_delay(&client, true));
    CHECK(sends_at_once());
    SUCCEEDS(tcp_set_no_delay(&client, false));
    CHECK(!sends_at_once());
    CHECK(tcp_set_no_delay(&local, true) < 0);
    stream_close(&client);
    CHECK_EQUAL(tcp_set_no_delay(&client, true), -EBADF);
    listener_close(&listener);
    close(peer);
    wind_up(&loop, &local);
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
      CASE(a_reset_under_a_stuck_write_reaches_the_reader_first),
      CASE(a_reset_that_a_write_met_is_no_clean_end_for_any_read),
      CASE(a_listener_accepts_one_caller_a_turn),
      CASE(without_descriptors_a_listener_rests_and_recovers),
      CASE(nagles_delay_can_be_turned_off_and_on),
      CASE(bad_addresses_are_refused),
      CASE(the_greeter_waits_for_the_whole_request));
