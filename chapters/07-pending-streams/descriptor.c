/*
 * The system calls beneath a stream, with their errors as return values. Three
 * facts about the kernel shape them.
 *
 * SIGPIPE by default kills a process that writes to a reader who has gone. A
 * library may not change that for the whole program, so each write avoids the
 * signal for itself. O_NONBLOCK belongs to the open file, which the shell and
 * other programs may share, so only a socket of our own keeps it; anything else
 * has it for one call at a time. And a connection reports its reset just once,
 * to whichever call comes first, so the stream remembers it for the reader.
 */
#include "descriptor.h"

#include "plumbing.h"
#include "stream_parts.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

/* The program may have closed one of the three since the loop was set up. */
int descriptor_own(int fd)
{
    if (fd < 0) {
        return -errno;
    }
    if (fd > STDERR_FILENO) {
        fcntl(fd, F_SETFD, FD_CLOEXEC);
        return fd;
    }
    int copy = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int result = copy < 0 ? -EMFILE : copy;

    close(fd);
    return result;
}

int descriptor_pipe(int ends[2])
{
    if (pipe(ends) < 0) {
        return -errno;
    }
    ends[0] = descriptor_own(ends[0]);
    ends[1] = descriptor_own(ends[1]);
    if (ends[0] >= 0 && ends[1] >= 0) {
        return 0;
    }
    if (ends[0] >= 0 || ends[1] >= 0) {
        close(ends[0] >= 0 ? ends[0] : ends[1]);
    }
    return -EMFILE;
}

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

ssize_t descriptor_write(int fd, const char *bytes, size_t length)
{
#ifdef MSG_NOSIGNAL
    ssize_t count = send(fd, bytes, length, MSG_NOSIGNAL);

    if (count >= 0 || errno != ENOTSOCK) {
        return count < 0 ? -errno : count;
    }
#endif
    return plumbing_write(write, fd, bytes,
                          length); /* A pipe lacks that flag. */
}

/** If it is close-on-exec, this process opened it, whatever its number. */
static bool is_standard(int fd)
{
    return fd <= STDERR_FILENO && (fcntl(fd, F_GETFD) & FD_CLOEXEC) == 0;
}

int stream_adopt_descriptor(struct stream *stream)
{
    int fd = stream->watcher.fd;
    struct stat status;

    if (fstat(fd, &status) < 0) {
        return -errno;
    }
    if (is_standard(fd)) {
        stream->shared = true;
        return 0;
    }
    if (S_ISSOCK(status.st_mode)) {
        return descriptor_prepare(fd);
    }
    stream->shared = true;
    return fcntl(fd, F_SETFD, FD_CLOEXEC) < 0 ? -errno : 0;
}

/* Were descriptor 0 free, the next socket would pass for standard input. */
void stream_release_descriptor(struct stream *stream)
{
    int fd = stream->watcher.fd;

    if (fd != STDIN_FILENO || !is_standard(fd)) {
        close(fd);
    }
}

/** Returns the flags to put back after the call, or -1 if there are none. */
static int unblock(const struct stream *stream)
{
    int flags = stream->shared ? fcntl(stream->watcher.fd, F_GETFL) : -1;

    if (flags < 0 || (flags & O_NONBLOCK) != 0) {
        return -1;
    }
    fcntl(stream->watcher.fd, F_SETFL, flags | O_NONBLOCK);
    return flags;
}

/** Puts the flags back, and returns `count` with "try again" spelt one way. */
static ssize_t restore(struct stream *stream, int flags, ssize_t count)
{
    if (flags >= 0) {
        fcntl(stream->watcher.fd, F_SETFL, flags);
    }
    stream->stalled = count == -EAGAIN || count == -EINTR;
    return stream->stalled ? -EAGAIN : count;
}

ssize_t stream_receive(struct stream *stream, char *bytes, size_t length)
{
    int flags = unblock(stream);
    ssize_t count = descriptor_read(stream->watcher.fd, bytes, length);

    count = restore(stream, flags, count);
    if (count > 0 || count == -EAGAIN) {
        return count;
    }
    if (stream->cut == 0) {
        stream->cut = (int)count;
    }
    return stream->cut;
}

ssize_t stream_send(struct stream *stream, const char *bytes, size_t length)
{
    int flags = unblock(stream);
    ssize_t count = descriptor_write(stream->watcher.fd, bytes, length);

    count = restore(stream, flags, count);
    /* These say nothing against what the peer sent to us. */
    if (count < 0 && count != -EAGAIN && count != -EPIPE && count != -EBADF) {
        stream->cut = (int)count;
    }
    return count;
}
