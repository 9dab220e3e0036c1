/** @file
 * A write callback that writes again, twenty times over.
 */
#include "demo.h"
#include "loop.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

static int writes;

static void write_again(struct loop *loop, struct stream_request *request,
                        int status)
{
    (void)loop;
    MUST(status);
    if (++writes < 20) {
        MUST(stream_write(request->stream, request, "blah", 4));
    } else {
        stream_close(request->stream);
    }
}

static void report(struct loop *loop, struct hook *hook)
{
    (void)hook;
    print_line(&loop->core, "%-5s sees %d written", loop->core.phase, writes);
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct loop loop;
    struct stream stream = {.name = "chatterbox"};
    struct stream_request request = {.callback = write_again};
    struct hook idle = {.callback = report}, check = {.callback = report};
    int ends[2];

    MUST(loop_init(&loop, demo_options(&demo, argc, argv)));
    MUST(hook_start(&loop.idle, &idle));
    MUST(hook_start(&loop.check, &check));
    handle_unref(&loop.core, &idle.handle);
    handle_unref(&loop.core, &check.handle);

    MUST(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) < 0 ? -errno : 0);
    MUST(stream_open(&loop.streams, &stream, ends[0]));
    MUST(stream_write(&stream, &request, "blah", 4));

    MUST(loop_run(&loop));
    close(ends[1]);
    loop_destroy(&loop);
    return 0;
}
