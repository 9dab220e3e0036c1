#include "checker.h"
#include "descriptor.h"
#include "exercise.h"

#include <stdlib.h>
#include <sys/socket.h>

enum {
    PATIENCE = 5000,
    BIG = 6 * 1024 * 1024,
    MOST_PIECES = 4
};

#define GET(name) "GET /" name " HTTP/1.1\r\nHost: here\r\n\r\n"

/** It connects at `second`, and sends one piece then and each `gap` after. */
struct client {
    const char *name;
    const char *pieces[MOST_PIECES];
    int second, gap;
    bool leaves;       /* Straight after its last piece. */
    bool shuts_down;   /* Likewise, but it waits for the reply. */
    bool stops_server; /* When it sends its second piece. */
    bool chatters; /* It reads once a turn, and sends a blank line each time. */

    struct stream stream;
    struct stream_request connect, writes[MOST_PIECES], shutdown;
    struct timer timer;
    int sent;
    char *reply;
    size_t length;
};

static struct runtime runtime;
static struct server server;
static int port, clients_left;
static int shortages; /* How often accept() is to run out of descriptors. */
static bool stopped;
static char big[BIG];

/* The files are under other names, so only the runtime's disk finds them. */
static const char *hidden(const char *name)
{
    static char path[REQUEST_LIMIT + 8];

    snprintf(path, sizeof path, "hidden-%s", name);
    return path;
}

static int open_hidden(void *context, const char *name)
{
    if (strcmp(name, "secret.txt") == 0) {
        return -EACCES;
    }
    if (strcmp(name, "slow.txt") == 0) {
        observed.simulation.now += PATIENCE + 1000;
    }
    return real_disk().open(context, hidden(name));
}

static int64_t stat_hidden(void *context, const char *name)
{
    return real_disk().stat(context, hidden(name));
}

int __real_accept(int fd, struct sockaddr *address, socklen_t *size);

int __wrap_accept(int fd, struct sockaddr *address, socklen_t *size)
{
    if (shortages > 0) {
        shortages--;
        errno = EMFILE;
        return -1;
    }
    return __real_accept(fd, address, size);
}

void *__real_malloc(size_t size);

/* A busy server's memory has held earlier requests, and their blank lines. */
void *__wrap_malloc(size_t size)
{
    char *block = __real_malloc(size);

    if (block != NULL && size >= REQUEST_LIMIT && size < BIG) {
        for (size_t i = 0; i < size; i++) {
            block[i] = i % 2 == 0 ? '\r' : '\n';
        }
    }
    return block;
}

static void save(const char *name, const char *bytes, size_t size)
{
    FILE *file = fopen(hidden(name), "wb");

    expect(file != NULL && fwrite(bytes, 1, size, file) == size &&
               fclose(file) == 0,
           "room for the checker's files", "an error");
}

/** The sockets are real, so they get a real moment before the clock jumps. */
static int wait_briefly(void *context, int timeout, kernel_wait *ask,
                        void *poller)
{
    int ready = ask(poller, timeout < 0 ? 1000 : timeout > 0 ? 10 : 0);

    (void)context;
    if (ready == 0) {
        expect(timeout >= 0, "every connection to be answered and closed",
               "a loop that waits for ever");
        observed.simulation.now += (uint64_t)timeout;
    }
    return ready;
}

static int seconds(void)
{
    return (int)(observed.simulation.now / 1000);
}

static void stop_once(void)
{
    if (!stopped) {
        stopped = true;
        server_stop(&server);
    }
}

static void judge_reply(const struct client *client)
{
    const char *reply = client->reply != NULL ? client->reply : "";
    const char *blank = strstr(reply, "\r\n\r\n");

    if (blank == NULL || strncmp(reply, "HTTP/1.1 ", 9) != 0) {
        note("%s: no reply at %d s", client->name, seconds());
        return;
    }
    int status = (int)strtol(reply + 9, NULL, 10);
    size_t size = client->length - (size_t)(blank + 4 - reply);
    char head[HEAD_LIMIT];

    note("%s: %d and %zu bytes at %d s", client->name, status, size, seconds());
    expect(strncmp(reply, head, format_head(head, status, size)) == 0,
           "a head that gives the length of the body", "another length");
    expect(size == 0 || (size == 6 && memcmp(blank + 4, "hello\n", 6) == 0) ||
               (size == BIG && memcmp(blank + 4, big, BIG) == 0),
           "the file's bytes", "other bytes");
}

static void read_on(struct loop *loop, struct timer *timer)
{
    struct client *client = timer->context;

    (void)loop;
    OK(stream_read_start(&client->stream));
}

static void chatter(struct loop *loop, struct client *client)
{
    (void)descriptor_write(client->stream.watcher.fd, "\r\n", 2);
    stream_read_stop(&client->stream);
    client->timer.callback = read_on;
    OK(timer_start(&loop->timers, &client->timer, 0));
}

static void on_read(struct loop *loop, struct stream *stream, const char *bytes,
                    ssize_t count)
{
    struct client *client = stream->context;

    if (count <= 0 && client->chatters) {
        expect(count == 0 && client->length > BIG,
               "the whole reply, and a clean end", "a connection that was cut");
    }
    if (count <= 0) {
        judge_reply(client);
        stream_close(stream);
        return;
    }
    if (client->reply == NULL) {
        client->reply = calloc(1, BIG + HEAD_LIMIT + 1);
    }
    expect(client->reply != NULL, "memory for a reply", "none");
    expect(client->length + (size_t)count <= BIG + HEAD_LIMIT, "one reply",
           "more bytes than any file has");
    memcpy(client->reply + client->length, bytes, (size_t)count);
    client->length += (size_t)count;
    if (client->chatters) {
        chatter(loop, client);
    }
}

static void on_close(struct loop *loop, struct stream *stream)
{
    struct client *client = stream->context;

    timer_stop(&loop->timers, &client->timer);
    free(client->reply);
    if (--clients_left == 0) {
        stop_once();
    }
}

static void on_connected(struct loop *loop, struct stream_request *request,
                         int status)
{
    (void)loop;
    expect(status == 0, "a server on the port returned", "no connection");
    OK(stream_read_start(request->stream));
}

static void on_shut_down(struct loop *loop, struct stream_request *request,
                         int status)
{
    (void)loop;
    (void)request;
    (void)status;
}

static void on_written(struct loop *loop, struct stream_request *request,
                       int status)
{
    struct client *client = request->stream->context;

    (void)status;
    if (client->sent < MOST_PIECES && client->pieces[client->sent] != NULL) {
        OK(timer_start(&loop->timers, &client->timer,
                       (uint64_t)client->gap * 1000));
    } else if (client->leaves) {
        stream_close(&client->stream);
    } else if (client->shuts_down) {
        client->shutdown.callback = on_shut_down;
        OK(stream_shutdown(&client->stream, &client->shutdown));
    }
}

static void connect_client(struct loop *loop, struct client *client)
{
    client->stream = (struct stream){
        .on_read = on_read, .on_close = on_close, .context = client};
    client->connect.callback = on_connected;
    OK(tcp_connect(&loop->streams, &client->stream, &client->connect,
                   "127.0.0.1", port));
}

static void send_next(struct loop *loop, struct timer *timer)
{
    struct client *client = timer->context;
    struct stream_request *request = &client->writes[client->sent];
    const char *piece = client->pieces[client->sent++];

    if (client->sent == 1) {
        connect_client(loop, client);
    } else if (client->stops_server) {
        stop_once();
    }
    request->callback = on_written;
    OK(stream_write(&client->stream, request, piece, strlen(piece)));
}

static void start(struct runtime *given, void *clients)
{
    port = (int)OK(server_start(given, &server));
    for (struct client *each = clients; each->name != NULL; each++) {
        clients_left++;
        each->timer = (struct timer){.callback = send_next, .context = each};
        OK(timer_start(&given->loop.timers, &each->timer,
                       (uint64_t)each->second * 1000 + 1));
    }
}

static void run(struct client *clients)
{
    struct options options = simulated();

    options.clock.wait = wait_briefly;
    save("hello.txt", "hello\n", 6);
    server = (struct server){.patience = PATIENCE};
    stopped = false;
    OK(runtime_init(&runtime, options));
    runtime.files.disk.open = open_hidden;
    runtime.files.disk.stat = stat_hidden;
    OK(runtime_run(&runtime, (struct task){start, clients, NULL}));
    runtime_destroy(&runtime);
    note("the loop ends at %d s", seconds());
}

#define RUN(...) run((struct client[]){__VA_ARGS__, {0}})

static void example(void)
{
    RUN({.name = "reader", .pieces = {GET("hello.txt")}});
    expect_example();
}

static void refusals(void)
{
    static char endless[REQUEST_LIMIT + 100];

    memset(endless, 'x', sizeof endless - 1);
    RUN({.name = "missing", .pieces = {GET("nothing.txt")}},
        {.name = "nosy", .pieces = {GET("../hello.txt")}, .second = 1},
        {.name = "endless", .pieces = {endless}, .second = 2});
    expect_output("missing: 404 and 0 bytes at 0 s | "
                  "nosy: 400 and 0 bytes at 1 s | "
                  "endless: 400 and 0 bytes at 2 s | the loop ends at 2 s");
}

static void pieces(void)
{
    RUN({.name = "slow",
         .pieces = {"GET /hel", "lo.txt HTTP/1.1\r\n\r", "\n"},
         .gap = 2},
        {.name = "quick", .pieces = {GET("hello.txt")}, .second = 1});
    expect_output("quick: 200 and 6 bytes at 1 s | "
                  "slow: 200 and 6 bytes at 4 s | the loop ends at 4 s");
}

static void dawdlers(void)
{
    RUN({.name = "silent", .pieces = {""}},
        {.name = "dripping", .pieces = {"G", "E", "T"}, .second = 1, .gap = 2});
    expect_output("silent: 408 and 0 bytes at 5 s | "
                  "dripping: 408 and 0 bytes at 6 s | the loop ends at 6 s");
}

static void big_file(void)
{
    for (size_t i = 0; i < BIG; i++) {
        big[i] = (char)(i % 127);
    }
    save("big.bin", big, BIG);
    RUN({.name = "reader", .pieces = {GET("big.bin")}});
    expect_output("reader: 200 and 6291456 bytes at 0 s | "
                  "the loop ends at 0 s");
}

static void leavers(void)
{
    RUN({.name = "early", .pieces = {"GET /he"}, .leaves = true},
        {.name = "late", .pieces = {GET("big.bin")}, .leaves = true},
        {.name = "reader", .pieces = {GET("hello.txt")}, .second = 1});
    expect_output("reader: 200 and 6 bytes at 1 s | the loop ends at 1 s");
}

static void stopping(void)
{
    RUN({.name = "reader",
         .pieces = {"GET /hello.txt ", "HTTP/1.1\r\n\r\n"},
         .gap = 3,
         .stops_server = true});
    expect_output("reader: 200 and 6 bytes at 3 s | the loop ends at 3 s");
}

static void forbidden(void)
{
    RUN({.name = "reader", .pieces = {GET("secret.txt")}});
    expect_output("reader: 404 and 0 bytes at 0 s | the loop ends at 0 s");
}

static void slow_disk(void)
{
    save("slow.txt", "hello\n", 6);
    RUN({.name = "reader", .pieces = {GET("slow.txt")}});
    expect_output("reader: 200 and 6 bytes at 6 s | the loop ends at 6 s");
}

static void longest_request(void)
{
    static char request[REQUEST_LIMIT + 100];

    snprintf(request, sizeof request, "%-*s\r\n\r\nand more", REQUEST_LIMIT - 4,
             "GET /hello.txt HTTP/1.1\r\nPadding:");
    RUN({.name = "reader", .pieces = {request}});
    expect_output("reader: 200 and 6 bytes at 0 s | the loop ends at 0 s");
}

static void half_closed(void)
{
    RUN({.name = "reader", .pieces = {GET("hello.txt")}, .shuts_down = true});
    expect_output("reader: 200 and 6 bytes at 0 s | the loop ends at 0 s");
}

static void empty_file(void)
{
    save("empty.txt", "", 0);
    RUN({.name = "reader", .pieces = {GET("empty.txt")}});
    expect_output("reader: 200 and 0 bytes at 0 s | the loop ends at 0 s");
}

static void out_of_descriptors(void)
{
    shortages = 2;
    RUN({.name = "reader", .pieces = {GET("hello.txt")}});
    expect_output("reader: 200 and 6 bytes at 0 s | the loop ends at 0 s");
}

static void lingering(void)
{
    RUN({.name = "reader", .pieces = {GET("big.bin")}, .chatters = true});
    expect_output("reader: 200 and 6291456 bytes at 0 s | "
                  "the loop ends at 0 s");
}

const struct scenario scenarios[] = {
    {example, "a file is served, and then nothing keeps the loop alive",
     "ask for hello.txt, then stop the server"},
    {refusals, "a missing file gets 404, and a bad request 400",
     "ask for nothing.txt, then for ../hello.txt, then send only x's"},
    {pieces, "a request may come in pieces, and holds up nobody",
     "one client takes 4 s over its request; another comes at 1 s"},
    {dawdlers, "patience counts from the connection, not from the last byte",
     "patience is 5 s; one client is silent; one comes at 1 s and drips"},
    {big_file, "a large file arrives whole, zero bytes and all",
     "ask for 6 MiB, more than the kernel takes at once"},
    {leavers, "a client may leave at any moment",
     "one leaves in mid-request, one just after asking, and a third stays"},
    {stopping, "stopping lets those who are connected finish",
     "stop the server halfway through a request"},
    {forbidden, "a file that cannot be read gets 404, whatever the reason",
     "ask for a file that the server has no permission to open"},
    {slow_disk, "patience is for the request, and not for the disk",
     "patience is 5 s; the file takes 6 s to open"},
    {longest_request, "a request may use the whole limit, whatever follows it",
     "send a request of exactly REQUEST_LIMIT bytes, with more behind it"},
    {half_closed, "a client that has shut down still gets its reply",
     "ask for hello.txt, shut down, and go on reading"},
    {empty_file, "an empty file is a file", "ask for a file of 0 bytes"},
    {out_of_descriptors, "an error from the listener is not a connection",
     "accept() fails twice with EMFILE, and then works"},
    {lingering, "hanging up must not lose the reply",
     "a client slowly reads 6 MiB, and sends stray blank lines"},
    {0}};
