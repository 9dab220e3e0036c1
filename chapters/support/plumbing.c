/* Where the kernel's descriptors do not do what one would hope. */
#include "plumbing.h"

#include "pollable.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(__linux__) && !defined(LOOPBOOK_PORTABLE)
#include <sys/epoll.h>

/** Linux can wait for some, such as /proc/self/mounts. Only it knows which. */
static int check_file_or_device(int fd)
{
    struct epoll_event interest = {0};
    int epoll = epoll_create1(EPOLL_CLOEXEC);

    if (epoll < 0) {
        return -errno;
    }
    int error = epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &interest) < 0 ? -errno : 0;

    close(epoll);
    return error;
}
#else
/** Accepts a terminal, unless poll(2) calls it invalid, as macOS's may. */
static int check_file_or_device(int fd)
{
    struct pollfd probe = {.fd = fd, .events = POLLIN};
    bool invalid = poll(&probe, 1, 0) > 0 && (probe.revents & POLLNVAL) != 0;

    return isatty(fd) && !invalid ? 0 : -EPERM;
}
#endif

int pollable_check(int fd)
{
    struct stat status;

    if (fstat(fd, &status) < 0) {
        return -errno;
    }
    bool file = S_ISREG(status.st_mode) || S_ISDIR(status.st_mode);
    bool device = S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode);

    return file || device ? check_file_or_device(fd) : 0;
}

int plumbing_fill_standard_descriptors(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        bool closed = fcntl(fd, F_GETFD) < 0 && errno == EBADF;

        /* It is the lowest free number, so it is the one that open() gives. */
        if (closed && open("/dev/null", O_RDWR) < 0) {
            return -errno;
        }
    }
    return 0;
}

#ifdef F_SETNOSIGPIPE
/* macOS sends the signal to any thread, but lets a descriptor opt out of it. */
ssize_t plumbing_write(plumbing_writer *writer, int fd, const void *bytes,
                       size_t length)
{
    int before = fcntl(fd, F_GETNOSIGPIPE);

    fcntl(fd, F_SETNOSIGPIPE, 1);

    ssize_t count = writer(fd, bytes, length);
    ssize_t result = count < 0 ? -errno : count;

    fcntl(fd, F_SETNOSIGPIPE, before > 0);
    return result;
}
#else
static bool sigpipe_is_pending(void)
{
    sigset_t pending;

    return sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE) == 1;
}

/* The signal comes to this thread, so we hold it back and discard it. */
ssize_t plumbing_write(plumbing_writer *writer, int fd, const void *bytes,
                       size_t length)
{
    sigset_t sigpipe, before;
    int taken;

    sigemptyset(&sigpipe);
    sigaddset(&sigpipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &sigpipe, &before);

    /* One that the program was holding back already is not ours to discard. */
    bool theirs = sigismember(&before, SIGPIPE) == 1 && sigpipe_is_pending();
    ssize_t count = writer(fd, bytes, length);
    ssize_t result = count < 0 ? -errno : count;

    /* It may come with a short count, if the reader left part of the way. */
    if (result != (ssize_t)length && !theirs && sigpipe_is_pending()) {
        sigwait(&sigpipe, &taken);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return result;
}
#endif
