/* Starting a child: its pipes first, and then its process.
 *
 * Our end of each pipe is one of chapter 7's streams. The two that carry output
 * are read from the start, so that the child does not block on a full pipe, and
 * are closed when they end. */
#include "child_parts.h"

#include "descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

static void on_read(struct loop *loop, struct stream *stream, const char *bytes,
                    ssize_t count)
{
    struct child *child = stream->context;

    if (count < 0) {
        child->read_error = (int)count;
    }
    if (count <= 0) {
        stream_close(stream);
    } else if (child->on_output != NULL) {
        child->on_output(loop, child, (int)(stream - child->pipes), bytes,
                         (size_t)count);
    }
}

static void on_close(struct loop *loop, struct stream *stream)
{
    (void)loop;
    child_pipe_closed(stream->context);
}

static int open_pipe(struct child *child, int fd, int *theirs)
{
    struct stream *stream = &child->pipes[fd];
    int ends[2]; /* What is written to the second is read from the first. */
    int error = descriptor_pipe(ends);

    if (error < 0) {
        return error;
    }
    int ours = ends[fd == STDIN_FILENO ? 1 : 0];

    *theirs = ends[fd == STDIN_FILENO ? 0 : 1];
    (void)descriptor_prepare(ours); /* If this fails, so will stream_open(). */
    *stream = (struct stream){
        .on_read = on_read, .on_close = on_close, .context = child};
    error = stream_open(child->children->signals->streams, stream, ours);
    if (error < 0) {
        return error;
    }
    child->open_pipes++;
    return fd == STDIN_FILENO ? 0 : stream_read_start(stream);
}

int child_open_pipes(struct child *child, int theirs[CHILD_STDIO_COUNT])
{
    int error = 0;

    for (int fd = 0; fd < CHILD_STDIO_COUNT && error == 0; fd++) {
        if (child->stdio[fd] == CHILD_PIPE) {
            error = open_pipe(child, fd, &theirs[fd]);
        }
    }
    return error;
}

void child_discard_pipes(struct child *child)
{
    for (int fd = 0; child->open_pipes > 0; fd++) {
        if (child->stdio[fd] == CHILD_PIPE) {
            stream_read_stop(&child->pipes[fd]);
            close(child->pipes[fd].watcher.fd);
            child->open_pipes--;
        }
    }
}

void child_close_pipes(struct child *child)
{
    for (int fd = 0; fd < CHILD_STDIO_COUNT && child->open_pipes > 0; fd++) {
        if (child->stdio[fd] == CHILD_PIPE) {
            stream_close(&child->pipes[fd]);
        }
    }
}

/* posix_spawnp() takes two lists of instructions: what to do with descriptors,
 * and what to do with signals. Our helpers return a positive errno, as it does.
 */
extern char **environ;

/**
 * Few programs expect EAGAIN from their standard streams. The flag belongs to
 * the open file, so this clears it for us too; our streams do not rely on it.
 */
static void make_blocking(int fd)
{
    int flags = fcntl(fd, F_GETFL);

    if (flags >= 0) {
        fcntl(fd, F_SETFL, flags & ~O_NONBLOCK);
    }
}

static int plan_descriptors(posix_spawn_file_actions_t *actions,
                            const struct child *child,
                            const int theirs[CHILD_STDIO_COUNT])
{
    int error = 0;

    for (int fd = 0; fd < CHILD_STDIO_COUNT && error == 0; fd++) {
        if (child->stdio[fd] == CHILD_PIPE) {
            error = posix_spawn_file_actions_adddup2(actions, theirs[fd], fd);
        } else if (child->stdio[fd] == CHILD_IGNORE) {
            error = posix_spawn_file_actions_addopen(actions, fd, "/dev/null",
                                                     O_RDWR, 0);
        } else {
            make_blocking(fd);
        }
    }
    return error;
}

/** A child would inherit the signals that we block or ignore, and not know. */
static int plan_signals(posix_spawnattr_t *attributes, bool own_group)
{
    short flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
    sigset_t set;

    sigemptyset(&set);
    posix_spawnattr_setsigmask(attributes, &set);
    sigfillset(&set);
    sigdelset(&set, SIGKILL);
    sigdelset(&set, SIGSTOP);
    posix_spawnattr_setsigdefault(attributes, &set);
    if (own_group) {
        flags |= POSIX_SPAWN_SETPGROUP;
    }
    return posix_spawnattr_setflags(attributes, flags);
}

static int spawn_with(const posix_spawn_file_actions_t *actions,
                      struct child *child, char *const arguments[])
{
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);

    if (error != 0) {
        return error;
    }
    error = plan_signals(&attributes, child->own_group);
    if (error == 0) {
        error = posix_spawnp(&child->pid, arguments[0], actions, &attributes,
                             arguments, environ);
    }
    posix_spawnattr_destroy(&attributes);
    return error;
}

int child_launch(struct child *child, char *const arguments[],
                 const int theirs[CHILD_STDIO_COUNT])
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);

    if (error != 0) {
        return -error;
    }
    error = plan_descriptors(&actions, child, theirs);
    if (error == 0) {
        error = spawn_with(&actions, child, arguments);
    }
    posix_spawn_file_actions_destroy(&actions);
    return -error;
}
