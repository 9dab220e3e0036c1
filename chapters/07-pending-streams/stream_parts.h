/** @file
 * What the files of the streams piece need from each other. Not for programs.
 */
#ifndef LOOPBOOK_STREAM_PARTS_H
#define LOOPBOOK_STREAM_PARTS_H

#include "callbacks.h"
#include "streams.h"

#include <errno.h>

/** Whether stream_close() has been called. */
static inline bool stream_is_closed(const struct stream *stream)
{
    return stream->watcher.handle.closing;
}

/* In streams.c. */

/** Whether somebody is there to hear of bytes, were they read. */
bool stream_wants_bytes(const struct stream *stream);

/** Calls the stream's `on_read`. */
void stream_call_on_read(struct stream *stream, const char *bytes,
                         ssize_t count);

/** Calls the stream's `on_drain`, if it has one. */
void stream_call_on_drain(struct stream *stream);

/**
 * Starts a timer that stands in for `watcher`, and so keeps the loop alive only
 * if that would. Returns as timer_start() does.
 */
int streams_rest(struct streams *streams, struct timer *rest,
                 const struct watcher *watcher, uint64_t ms);

/**
 * Has poll watch for what the stream now needs: READABLE while it is reading,
 * WRITABLE while a request waits. Returns 0 or an error; asking for less than
 * before cannot fail.
 */
int stream_watch(struct stream *stream);

/** Has the stream report in the next pending round, unless it is closed. */
void stream_report_soon(struct stream *stream);

/**
 * Marks a request as in use, which keeps the loop alive. Returns 0, or the
 * error with which stream_write() refuses a request.
 */
int stream_begin_request(struct stream *stream, struct stream_request *request,
                         int (*attempt)(struct stream_request *request));

/** Gives a request back to its owner, by calling its callback. */
void stream_end_request(struct stream_request *request, int status);

/** Calls back for the connect, if one is under way. */
void stream_end_connect(struct stream *stream, int status);

/** Carries out the shutdown and calls back, if one has nothing ahead of it. */
void stream_end_shutdown(struct stream *stream);

/* In stream_read.c. */

/** Reads what has arrived, and tells `on_read`. */
void stream_read_some(struct stream *stream);

/* In stream_write.c. */

/** Works through the waiting writes for as long as the kernel allows. */
void stream_advance_writes(struct stream *stream);

/** Finishes every waiting write with `error`, and dooms all later ones. */
void stream_fail_writes(struct stream *stream, int error);

/** Calls back for the finished writes, and then for the drain if it is owed. */
void stream_report_writes(struct stream *stream);

/* In tcp.c. */

struct listener;

/** Leaves newcomers waiting in the kernel, or goes back to accepting them. */
void listener_set_paused(struct listener *listener, bool paused);

/* In descriptor.c. */

/** Readies the stream's descriptor for use. Returns 0 or an error. */
int stream_adopt_descriptor(struct stream *stream);

/** Closes the stream's descriptor, unless it is standard input. */
void stream_release_descriptor(struct stream *stream);

/** Reads once. Returns a count, 0 at the end, -EAGAIN, or another error. */
ssize_t stream_receive(struct stream *stream, char *bytes, size_t length);

/** Writes once. Returns the count taken, -EAGAIN, or another error. */
ssize_t stream_send(struct stream *stream, const char *bytes, size_t length);

#endif
