/** @file
 * The workloads with no library at all: the system calls, in a loop. It has no
 * clock, no phases and no callbacks, so no event loop can do less.
 */
#include "side.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/socket.h>

enum {
    BATCH_SIZE = 1024
};

static struct epoll_event events[BATCH_SIZE];

static int open_epoll(void)
{
    int epoll = epoll_create1(0);

    require_success(epoll < 0 ? -errno : 0, "epoll_create1");
    return epoll;
}

static void run_turn(void)
{
    int epoll = open_epoll();

    stopwatch_start();
    for (size_t i = 0; i < progress.count; i++) {
        progress.done += epoll_wait(epoll, events, BATCH_SIZE, 0) == 0;
    }
    stopwatch_stop();
}

static void watch(int epoll, int fd)
{
    struct epoll_event interest = {.events = EPOLLIN, .data.fd = fd};

    if (epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &interest) < 0) {
        require_success(-errno, "epoll_ctl");
    }
}

/** Not read() and write(), which reach a socket by a slower path. */
static void echo(int fd)
{
    static char bytes[65536];

    if (message_arrived(recv(fd, bytes, sizeof bytes, 0)) &&
        send(fd, bytes, MESSAGE_SIZE, 0) < 0) {
        require_success(-errno, "send");
    }
}

static void run_echo(void)
{
    static int sockets[SOCKETS];
    int epoll = open_epoll();

    open_sockets(sockets);
    for (size_t i = 0; i < SOCKETS; i++) {
        watch(epoll, sockets[i]);
    }
    send_first_messages(sockets);
    stopwatch_start();
    while (progress.done < progress.count) {
        int ready = epoll_wait(epoll, events, BATCH_SIZE, -1);

        for (int i = 0; i < ready; i++) {
            echo(events[i].data.fd);
        }
    }
    stopwatch_stop();
}

const struct routine routines[] = {
    {"turn", run_turn}, {"echo", run_echo}, {NULL, NULL}};
