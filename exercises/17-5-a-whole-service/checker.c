#include "descriptor.h"
#include "exercise.h"
#include "real_events.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>

enum {
    IDLE = 5000,
    GRACE = 2000,
    BIG = 1024 * 1024,
    SOCKET_BUFFER = 65536
};

static const char job[] =
    "#!/bin/sh\n"
    "case $1 in\n"
    "slow) : >ready; " RIG_AWAIT_GO "; echo at last;;\n"
    "stuck) trap '' TERM; (" RIG_AWAIT_GO ") & : >ready; exec sleep 20;;\n"
    "big) dd if=/dev/zero bs=1024 count=1024 2>/dev/null;;\n"
    "fail) cat; echo >&2; (sleep 0.05; echo oops) & exit 3;;\n"
    "*) printf '%s\\n' \"$1\";;\n"
    "esac\n";

/** A client is a bare socket, so that it does not keep the loop alive. */
struct client {
    char text[2 * LINE_LIMIT]; /* What it has heard, less any zero bytes. */
    size_t length, zeros;
    int fd;
    bool ended, reset;
};

static struct service service;
static struct sockaddr_in address;
static int port, own_descriptors;
static bool out_of_descriptors;

int __real_accept(int fd, struct sockaddr *peer, socklen_t *size);
int __real_pipe(int ends[2]);

int __wrap_accept(int fd, struct sockaddr *peer, socklen_t *size)
{
    errno = EMFILE;
    return out_of_descriptors ? -1 : __real_accept(fd, peer, size);
}

int __wrap_pipe(int ends[2])
{
    errno = EMFILE;
    return out_of_descriptors ? -1 : __real_pipe(ends);
}

static void write_job(void)
{
    FILE *file = fopen("job", "w");

    expect(file != NULL && fputs(job, file) >= 0 && fclose(file) == 0 &&
               chmod("job", 0700) == 0,
           "room for the checker's files", "an error");
}

static void shrink_buffer(int fd, int option)
{
    setsockopt(fd, SOL_SOCKET, option, &(int){SOCKET_BUFFER}, sizeof(int));
}

/** Connections inherit its buffer, so that a big reply cannot hide in one. */
static void shrink_listener(void)
{
    for (int fd = 0; fd < 256; fd++) {
        struct sockaddr_in bound = {0};

        if (getsockname(fd, (struct sockaddr *)&bound,
                        &(socklen_t){sizeof bound}) == 0 &&
            bound.sin_family == AF_INET && bound.sin_port == address.sin_port) {
            expect(bound.sin_addr.s_addr == address.sin_addr.s_addr,
                   "a service on 127.0.0.1", "another address");
            shrink_buffer(fd, SO_SNDBUF);
            return;
        }
    }
    fail("a socket on the port returned", "none");
}

static void script(struct runtime *runtime, void *context)
{
    (void)runtime;
    (void)context;
    port = (int)OK(service_start(&service));
}

static void start(void)
{
    write_job();
    rig_start();
    service = (struct service){.runtime = &rig.runtime,
                               .signals = &rig.signals,
                               .children = &rig.children,
                               .program = "./job",
                               .idle = IDLE,
                               .grace = GRACE};
    scope_call(&rig.runtime.scope, "script", (struct task){.run = script});
    address = (struct sockaddr_in){.sin_family = AF_INET,
                                   .sin_port = htons((uint16_t)port),
                                   .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    shrink_listener();
    own_descriptors = rig_count_descriptors();
}

static void say(struct client *client, const char *text)
{
    (void)descriptor_write(client->fd, text, strlen(text));
}

static bool dial(struct client *client)
{
    *client = (struct client){.fd = (int)OK(socket(AF_INET, SOCK_STREAM, 0))};
    own_descriptors++;
    shrink_buffer(client->fd, SO_RCVBUF);

    bool connected =
        connect(client->fd, (struct sockaddr *)&address, sizeof address) == 0;

    OK(descriptor_prepare(client->fd));
    return connected;
}

static struct client arrive(const char *text)
{
    struct client client;

    expect(dial(&client), "a service that is listening", "a refusal");
    say(&client, text);
    rig_settle();
    return client;
}

static void leave(struct client *client)
{
    close(client->fd);
    own_descriptors--;
}

/** Reads a little. Returns whether the reply is over. */
static bool hear(struct client *client)
{
    char bytes[16384];
    ssize_t count = descriptor_read(client->fd, bytes, sizeof bytes);

    for (ssize_t i = 0; i < count; i++) {
        if (bytes[i] == '\0') {
            client->zeros++;
        } else if (client->length + 1 < sizeof client->text) {
            client->text[client->length++] = bytes[i];
        }
    }
    client->reset |= count < 0 && count != -EAGAIN;
    client->ended |= count == 0 || client->reset;
    return client->ended;
}

static void expect_silence(struct client *client)
{
    expect(!hear(client), "a connection that is still open", "it has ended");
    expect_text(client->text, "");
}

static void await_reply(struct client *client)
{
    RIG_AWAIT(hear(client), "a reply, and then the end of the stream",
              client->length > 0 ? "no end" : "no reply");
}

static void expect_reply(struct client *client, const char *text)
{
    await_reply(client);
    expect_text(client->text, text);
    expect(!client->reset, "a clean end", "a reset");
    leave(client);
}

static void expect_answer(const char *request, const char *reply)
{
    struct client client = arrive(request);

    expect_reply(&client, reply);
}

static void await_all_closed(void)
{
    RIG_AWAIT(rig_count_descriptors() <= own_descriptors,
              "the service to close its end",
              "a descriptor that is still open");
}

static void await_jobs(void)
{
    RIG_AWAIT(list_is_empty(&rig.children.list), "every job to be over",
              "one that is not");
}

static void await_exit(void)
{
    rig_await_end();
    service_destroy(&service);
}

static void finish(void)
{
    await_all_closed();
    rig_raise(SIGTERM);
    await_exit();
    rig_finish();
}

static void example(void)
{
    start();
    struct client client = arrive("hello\n");

    await_reply(&client);
    for (char *line = strtok(client.text, "\n"); line != NULL;
         line = strtok(NULL, "\n")) {
        note("%s", line);
    }
    expect_example();
    leave(&client);
    finish();
}

static void requests(void)
{
    start();
    struct client client = arrive("two ");

    say(&client, "words; $HOME\r");
    rig_settle();
    say(&client, "\nand more\n");
    expect_reply(&client, "two words; $HOME\nexit 0\n");
    expect_answer("\n", "\nexit 0\n");
    expect_answer("a\rb\r\r\n", "a\rb\r\nexit 0\n");
    expect_answer("fail\n", "oops\nexit 3\n");
    finish();
}

static void refusals(void)
{
    char line[LINE_LIMIT + 2];
    char reply[LINE_LIMIT + 10];

    start();
    snprintf(line, sizeof line, "%*s\n", LINE_LIMIT - 1, "x");
    snprintf(reply, sizeof reply, "%sexit 0\n", line);
    expect_answer(line, reply);
    snprintf(line, sizeof line, "%*s\n", LINE_LIMIT, "x");
    expect_answer(line, "error\n");

    struct client client = arrive("");

    OK(descriptor_write(client.fd, "a\0b\n", 4));
    expect_reply(&client, "error\n");
    unlink("job");
    expect_answer("hello\n", "error\n");
    finish();
}

static void crowd(void)
{
    struct client others[8];

    start();
    struct client slow = arrive("slow\n");

    rig_await_ready();
    for (int i = 0; i < 8; i++) {
        others[i] = arrive((char[]){(char)('a' + i), '\0'});
    }
    for (int i = 7; i >= 0; i--) {
        char reply[] = "?\nexit 0\n";

        reply[0] = (char)('a' + i);
        say(&others[i], "\n");
        expect_reply(&others[i], reply);
    }
    rig_pass(15000);
    rig_touch("go");
    expect_reply(&slow, "at last\nexit 0\n");
    finish();
}

static void dawdlers(void)
{
    start();
    struct client silent = arrive("");
    struct client dripping = arrive("he");

    rig_pass(IDLE - 1);
    expect_silence(&silent);
    say(&dripping, "l");
    rig_pass(1);
    expect_reply(&silent, "timeout\n");
    rig_pass(IDLE - 2);
    expect_silence(&dripping);
    rig_pass(1);
    expect_reply(&dripping, "timeout\n");
    finish();
}

static void half_closed(void)
{
    start();
    struct client client = arrive("slow\n");

    shutdown(client.fd, SHUT_WR);
    rig_await_ready();
    rig_settle();
    rig_touch("go");
    expect_reply(&client, "at last\nexit 0\n");

    client = arrive("big\n");
    rig_settle();
    shutdown(client.fd, SHUT_WR);
    expect_reply(&client, "exit 0\n");
    expect_number("bytes of output", (int64_t)client.zeros, BIG);
    finish();
}

static void lingering(void)
{
    start();
    struct client client = arrive("big\n");

    RIG_AWAIT((say(&client, "\r\n"), hear(&client)), "the end of the reply",
              "it has stalled");
    expect_number("bytes of output", (int64_t)client.zeros, BIG);
    expect_reply(&client, "exit 0\n");
    finish();
}

static void squatters(void)
{
    start();
    struct client deaf = arrive("big\n");

    RIG_AWAIT((hear(&deaf), deaf.zeros > 0), "a reply", "none");

    struct client chatty = arrive("hello\n");

    await_reply(&chatty);
    /* The first may be streamed, and so not ready until all but its end is
     * read. */
    RIG_AWAIT(list_is_empty(&rig.children.list) || hear(&deaf),
              "every job to be over", "one that is not");
    rig_pass(IDLE - 1);
    expect(rig_count_descriptors() >= own_descriptors + 2,
           "both connections to be open until the time is up",
           "one closed too soon");
    say(&chatty, "still here\n");
    rig_pass(1);
    await_all_closed();
    leave(&deaf);
    leave(&chatty);
    finish();
}

static void leavers(void)
{
    start();
    struct client client = arrive("hel");

    shutdown(client.fd, SHUT_WR);
    expect_reply(&client, "");

    client = arrive("big\n");
    leave(&client);
    client = arrive("slow\n");
    rig_await_ready();
    setsockopt(client.fd, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1},
               sizeof(struct linger));
    leave(&client); /* With a reset. */
    expect_answer("hello\n", "hello\nexit 0\n");
    expect(rig.children.running > 0, "the slow job to be left to finish",
           "it has been ended");
    rig_touch("go");
    await_jobs();
    finish();
}

static void scarcity(void)
{
    start();
    struct client inside = arrive("hel");

    out_of_descriptors = true;
    struct client outside = arrive("hello\n");

    say(&inside, "lo\n");
    expect_reply(&inside, "error\n");
    out_of_descriptors = false;
    rig_pass(LISTENER_REST_MS);
    expect_reply(&outside, "hello\nexit 0\n");
    finish();
}

static void stopping(void)
{
    struct client late;

    start();
    struct client busy = arrive("slow\n");
    struct client unready = arrive("hel");

    rig_await_ready();
    struct child *child =
        CONTAINER_OF(rig.children.list.head.next, struct child, link);

    expect(child->own_group, "a job with a process group of its own",
           "one that Ctrl-C would reach");
    rig_raise(SIGINT);
    expect_reply(&unready, "stopping\n");
    expect(!dial(&late), "newcomers to be refused", "one was let in");
    leave(&late);
    rig_pass(GRACE - 1);
    rig_touch("go");
    expect_reply(&busy, "at last\nexit 0\n");
    await_exit();
    rig_finish();
}

static void force(bool by_signal)
{
    start();
    struct client stuck = arrive("stuck\n");
    struct client silent = arrive("");

    rig_await_ready();
    rig_raise(SIGTERM);
    rig_pass(by_signal ? 1 : GRACE);
    if (by_signal) {
        rig_raise(SIGINT);
    }
    await_exit();
    rig_touch("go");
    leave(&stuck);
    leave(&silent);
    rig_finish();
}

static void out_of_time(void)
{
    force(false);
}

static void second_signal(void)
{
    force(true);
}

const struct scenario scenarios[] = {
    {example, "a line is answered, and SIGTERM then ends the loop",
     "send \"hello\" to a job that prints its argument; hang up; stop"},
    {requests,
     "the job gets the request as it is, and the client all of its output",
     "a line in three pieces; an empty line; a\\rb\\r\\r\\n; a job that reads, "
     "prints late and "
     "fails"},
    {refusals, "a bad request, or a job that cannot start, gets \"error\"",
     "the longest line; one byte more; a zero byte; a missing program"},
    {crowd, "a job may take as long as it likes, and holds up nobody",
     "one job takes 15 s, while eight other clients come and go"},
    {dawdlers, "a client that is silent for `idle` ms gets \"timeout\"",
     "idle is 5 s; one client says nothing, and one sends a byte at 4,999 ms"},
    {half_closed, "a client that has shut down still gets its reply",
     "send a request, shut down, and go on reading"},
    {lingering, "hanging up must not lose the reply",
     "a client slowly reads 1 MiB of zero bytes, and sends stray blank lines"},
    {squatters,
     "a client cannot keep its connection beyond `idle` ms after the reply",
     "one stops reading a big reply; another reads it all, but keeps talking"},
    {leavers, "a client may leave at any moment",
     "one leaves in mid-request, one just after asking, and one while its job "
     "runs"},
    {scarcity, "running out of descriptors is survived",
     "there are none for a job, nor for a newcomer; then there are some again"},
    {stopping, "a stop turns newcomers away, and lets jobs finish",
     "SIGINT, with one job running and one request half sent"},
    {out_of_time, "when the grace period is over, everything is ended",
     "a job ignores SIGTERM, its helper holds its pipe, and no client hangs "
     "up"},
    {second_signal, "a second signal ends everything at once",
     "the same, but SIGINT follows SIGTERM"},
    {0}};
