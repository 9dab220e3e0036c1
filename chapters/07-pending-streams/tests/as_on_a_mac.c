/*
 * Imposes on Linux three things that macOS is reported to do, by defining the
 * calls anew. Anywhere else, the other tests meet the system's own habits.
 */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _GNU_SOURCE
#include "wiring.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/syscall.h>

/* The real limit is 10,240, which few machines let a test reach. */
enum {
    MOST_SLOTS = 100
};

static struct loop loop;
static struct stream stream;
static bool out_of_descriptors;

/* The C library's names for these parameters are reserved to it. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int poll(struct pollfd *slots, nfds_t count, int timeout)
{
    struct timespec limit = {timeout / 1000, timeout % 1000 * 1000000L};

    if (count > MOST_SLOTS) {
        errno = EINVAL;
        return -1;
    }
    int ready = ppoll(slots, count, timeout < 0 ? NULL : &limit, NULL);

    for (nfds_t i = 0; i < count && ready >= 0; i++) {
        if (slots[i].fd >= 0 && isatty(slots[i].fd)) {
            ready += slots[i].revents == 0;
            slots[i].revents = POLLNVAL;
        }
    }
    return ready;
}

int epoll_ctl(int epoll, int operation, int fd, struct epoll_event *interest)
{
    if (isatty(fd)) {
        errno = EPERM;
        return -1;
    }
    return (int)syscall(SYS_epoll_ctl, epoll, operation, fd, interest);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* By another name, since glibc gives accept() a type that ISO C cannot. */
int dropping_accept(int fd, void *address, socklen_t *size) __asm__("accept");

int dropping_accept(int fd, void *address, socklen_t *size)
{
    int client = (int)syscall(SYS_accept4, fd, address, size, 0);

    if (client >= 0 && out_of_descriptors) {
        close(client);
        errno = EMFILE;
        return -1;
    }
    return client;
}

static void a_high_descriptor_takes_one_slot(void)
{
    int ends[2];

    SUCCEEDS(loop_init(&loop, simulated()));
    SUCCEEDS(pipe(ends));
    stream = (struct stream){.on_read = print_read};
    SUCCEEDS(stream_open(&loop.streams, &stream,
                         fcntl(ends[0], F_DUPFD, 2 * MOST_SLOTS)));
    SUCCEEDS(stream_read_start(&stream));
    CHECK_EQUAL(write(ends[1], "far", 3), 3);
    CHECK(close(ends[0]) == 0 && close(ends[1]) == 0);
    SUCCEEDS(loop_run(&loop));
    CHECK_OUTPUT("far end:ok");
    wind_up(&loop, &stream);
}

static void an_idle_terminal_does_not_spin(void)
{
    int keyboard = posix_openpt(O_RDWR | O_NOCTTY);

    if (keyboard < 0) {
        puts("A terminal was not tried: this machine gives out none.");
        return;
    }
    CHECK(grantpt(keyboard) == 0 && unlockpt(keyboard) == 0);
    SUCCEEDS(loop_init(&loop, simulated()));
    stream = (struct stream){.on_read = print_read};
    SUCCEEDS(stream_open(&loop.streams, &stream,
                         open(ptsname(keyboard), O_RDWR | O_NOCTTY)));
    SUCCEEDS(stream_read_start(&stream));
    while (loop.core.now < 1000 && loop.polls < 200) {
        CHECK_EQUAL(loop_run_mode(&loop, RUN_ONCE), 1);
    }
    CHECK(stream.always_ready && loop.core.now >= 1000);

    stream_read_stop(&stream);
    SUCCEEDS(loop_run(&loop));
    SUCCEEDS(stream_read_start(&stream));
    CHECK_EQUAL(write(keyboard, "typed\4\4", 7), 7); /* Ctrl-D, twice. */
    SUCCEEDS(loop_run(&loop));
    CHECK_OUTPUT("typed end:ok");
    SUCCEEDS(stream_read_start(&stream));
    turn(&loop); /* It is closed in mid-rest. */
    wind_up(&loop, &stream);
    close(keyboard);
}

static void note_answer(struct loop *self, struct listener *listener, int fd)
{
    (void)self;
    *(int *)listener->context = fd;
}

static void after_a_dropped_client_the_next_is_served(void)
{
    int answer = 0;
    struct listener listener = {.on_connection = note_answer,
                                .context = &answer};

    SUCCEEDS(loop_init(&loop, simulated()));

    int port = tcp_listen(&loop.streams, &listener, "127.0.0.1", 0);
    int dropped = dial(port);

    out_of_descriptors = true;
    CHECK_EQUAL(loop_run_mode(&loop, RUN_ONCE), 1);
    CHECK_EQUAL(answer, -EMFILE);
    out_of_descriptors = false;

    int served = dial(port);

    while (answer < 0) {
        CHECK_EQUAL(loop_run_mode(&loop, RUN_ONCE), 1);
    }
    CHECK(close(answer) == 0 && close(served) == 0 && close(dropped) == 0);
    listener_close(&listener);
    loop_destroy(&loop);
}

CASES(CASE(a_high_descriptor_takes_one_slot),
      CASE(an_idle_terminal_does_not_spin),
      CASE(after_a_dropped_client_the_next_is_served));
