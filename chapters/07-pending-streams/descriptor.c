#include "descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

int descriptor_prepare(int fd)
{
    int flags = fcntl(fd, F_GETFL);

    if (flags < 0 || fcntl(fd, F_SETFL, flags | O_NONBLOCK) < 0 ||
        fcntl(fd, F_SETFD, FD_CLOEXEC) < 0) {
        return -errno;
    }
    return 0;
}

ssize_t descriptor_read(int fd, char *bytes, size_t length)
{
    ssize_t count = recv(fd, bytes, length, 0); /* A shorter way to a socket. */

    if (count < 0 && errno == ENOTSOCK) {
        count = read(fd, bytes, length);
    }
    return count < 0 ? -errno : count;
}

/** A pipe has no MSG_NOSIGNAL, so we hold the signal back and discard it. */
static ssize_t write_to_pipe(int fd, const char *bytes, size_t length)
{
    sigset_t sigpipe, before;

    sigemptyset(&sigpipe);
    sigaddset(&sigpipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &sigpipe, &before);

    ssize_t count = write(fd, bytes, length);
    ssize_t result = count < 0 ? -errno : count;

    if (result == -EPIPE) {
        sigtimedwait(&sigpipe, NULL, &(struct timespec){0});
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return result;
}

ssize_t descriptor_write(int fd, const char *bytes, size_t length)
{
    ssize_t count = send(fd, bytes, length, MSG_NOSIGNAL);

    if (count < 0 && errno == ENOTSOCK) {
        return write_to_pipe(fd, bytes, length);
    }
    return count < 0 ? -errno : count;
}
