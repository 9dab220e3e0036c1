#include "checker.h"
#include "descriptor.h"
#include "net_promises.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static char flood[1024 * 1024];
static bool out_of_memory;

void *__real_realloc(void *block, size_t size);

void *__wrap_realloc(void *block, size_t size)
{
    bool fails = out_of_memory && size == sizeof "doomed";

    return fails ? NULL : __real_realloc(block, size);
}

static struct runtime runtime;
static struct net_socket *sock;
static int peer;

/** Lets everything happen that can happen without waiting. */
static void settle(void)
{
    scope_drain(&runtime.scope);
    for (int i = 0; i < 3; i++) {
        OK(loop_run_mode(&runtime.loop, RUN_NOWAIT));
    }
}

static void begin(void)
{
    int ends[2];

    OK(runtime_init(&runtime, simulated()));
    OK(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    OK(net_open(&runtime, ends[0], &sock));
    net_keep(sock);
    peer = ends[1];
    OK(descriptor_prepare(peer));
}

static void peer_says(const char *text)
{
    OK(write(peer, text, strlen(text)));
    settle();
}

static struct outcome print_result(struct runtime *self, struct value value,
                                   void *label)
{
    (void)self;
    note("%s: %s", (char *)label,
         value.kind != VALUE_NUMBER                    ? "ok"
         : value.number == 0                           ? "end"
         : value.number == (int64_t)sock->chunk.length ? sock->chunk.bytes
                                                       : "a wrong count");
    return returns(UNDEFINED);
}

static struct outcome print_reason(struct runtime *self, struct value reason,
                                   void *label)
{
    (void)self;
    note("%s: %s", (char *)label,
         reason.kind == VALUE_ERROR ? reason.text : "rejected with no error");
    return returns(UNDEFINED);
}

/** Prints, after `label`, what becomes of a promise. */
static void show(char *label, struct promise *promise)
{
    expect(promise != NULL, "a promise", "NULL");
    promise_react(promise,
                  (struct reaction){print_result, print_reason, label, NULL},
                  NULL);
}

static void end(const char *expected)
{
    settle();
    expect_output(expected);
    expect(!runtime.process.crashed, "every error to be handled",
           "one that ended the process");
    runtime_destroy(&runtime);
    close(peer);
}

static void one_read(void)
{
    begin();
    show("a", net_read(sock));
    peer_says("one");
    end("a: one");
}

static void example(void)
{
    begin();
    show("a", net_read(sock));
    peer_says("one");
    peer_says("two");
    OK(shutdown(peer, SHUT_WR));
    show("b", net_read(sock));
    settle();
    show("c", net_read(sock));
    settle();
    expect_example();
    end("");
}

static void busy(void)
{
    begin();
    show("a", net_read(sock));
    show("b", net_read(sock));
    peer_says("one");
    end("b: Error: EBUSY | a: one");
}

static void endings(void)
{
    begin();
    OK(shutdown(peer, SHUT_WR));
    settle();
    show("a", net_read(sock));
    end("a: end");

    begin();
    show("b", net_read(sock));
    net_destroy(sock, -ECONNRESET);
    settle();
    show("c", net_read(sock));
    end("b: Error: ECONNRESET | c: Error: ECONNRESET");
}

static void sends(void)
{
    char bytes[65536];

    begin();
    show("a", net_send(sock, "x", 1));
    show("b", net_send(sock, flood, sizeof flood));
    show("c", net_send(sock, "later", 5));
    settle();
    expect_output("a: ok");

    size_t total = 0;

    for (ssize_t count; (count = read(peer, bytes, sizeof bytes)) > 0;) {
        total += (size_t)count;
        settle();
    }
    expect_number("bytes sent", (int64_t)total, sizeof flood + 6);
    end("b: ok | c: ok");
}

static void send_fails(void)
{
    begin();
    net_end(sock);
    settle();
    show("a", net_send(sock, "x", 1));
    settle();
    show("b", net_send(sock, "x", 1));
    end("a: Error: EPIPE | b: Error: EPIPE");
}

static void cancels(void)
{
    begin();
    show("a", net_read(sock));
    show("b", net_send(sock, flood, sizeof flood));
    net_cancel_read(sock);
    net_cancel_send(sock);
    peer_says("kept");
    show("c", net_read(sock));
    end("a: Error: ECANCELED | b: Error: ECANCELED | c: kept");
}

static void print_data(struct runtime *self, const struct emitter_event *event,
                       void *context)
{
    (void)self;
    (void)context;
    note("%.*s", (int)event->length, event->bytes);
}

static void no_read(void)
{
    begin();
    show("a", net_send(sock, "x", 1));
    OK(net_on(sock, "data", (struct emitter_listener){print_data, NULL}));
    net_cancel_read(sock);
    peer_says("one");
    peer_says("two");
    end("a: ok | one | two");
}

static void no_memory(void)
{
    begin();
    show("a", net_read(sock));
    out_of_memory = true;
    peer_says("doomed");
    out_of_memory = false;
    expect(sock->destroyed, "a socket that has been destroyed",
           "one that lives on, with bytes missing");
    show("b", net_read(sock));
    end("a: Error: out of memory | b: Error: out of memory");
}

const struct scenario scenarios[] = {
    {one_read, "a read fulfils with what arrives", "read; the peer sends one"},
    {example, "what comes between two reads waits for the second",
     "read; the peer sends one, two and the end; read twice more"},
    {busy, "only one read may wait", "read twice; the peer sends one"},
    {endings, "a read hears of an ending that came before it",
     "read after the end and the close; then after an error"},
    {sends, "every send writes, and fulfils when the socket can take more",
     "send one byte, a megabyte, and five bytes while that waits; later, the "
     "peer reads"},
    {send_fails, "a send on a socket that has failed is rejected",
     "end the socket, and then send twice"},
    {cancels, "a cancel rejects, and loses no byte",
     "cancel a read and a send; the peer sends kept; read again"},
    {no_read, "with no read waiting, the socket is not paused",
     "listen for data, and cancel no read; the peer sends one and two"},
    {no_memory, "bytes that cannot be copied destroy the socket",
     "read; there is no memory for the chunk; read again"},
    {0}};
