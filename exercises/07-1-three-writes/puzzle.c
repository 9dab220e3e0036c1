#include "demo.h"
#include "loop.h"

#include <sys/socket.h>

static char letter = 'A';

static void written(struct loop *loop, struct stream_request *request,
                    int status)
{
    MUST(status);
    print_line(&loop->core, "%c", letter++);
    if (letter <= 'C') {
        MUST(stream_write(request->stream, request, &letter, 1));
    }
    if (letter == 'C') {
        stream_close(request->stream);
    }
}

static void closed(struct loop *loop, struct stream *stream)
{
    (void)stream;
    print_line(&loop->core, "closed");
}

static void ring(struct loop *loop, struct timer *timer)
{
    (void)timer;
    print_line(&loop->core, "timer");
}

static void say_phase_once(struct loop *loop, struct hook *hook)
{
    print_line(&loop->core, "%s", loop->core.phase);
    hook_stop(hook->context, hook);
}

int main(int argc, char **argv)
{
    struct demo demo;
    struct loop loop;
    struct stream stream = {.on_close = closed};
    struct stream_request request = {.callback = written};
    struct timer timer = {.callback = ring};
    struct hook idle = {.callback = say_phase_once, .context = &loop.idle};
    struct hook check = {.callback = say_phase_once, .context = &loop.check};
    int ends[2];

    MUST(loop_init(&loop, demo_options(&demo, argc, argv)));
    MUST(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    MUST(stream_open(&loop.streams, &stream, ends[0]));

    MUST(stream_write(&stream, &request, &letter, 1));
    MUST(hook_start(&loop.check, &check));
    MUST(hook_start(&loop.idle, &idle));
    MUST(timer_start(&loop.timers, &timer, 0));
    print_line(&loop.core, "script");

    MUST(loop_run(&loop));
    loop_destroy(&loop);
    return 0;
}
