#ifndef EXERCISE_H
#define EXERCISE_H

#include "runtime.h"
#include "tcp.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/** The most bytes that a request may have. */
#define REQUEST_LIMIT 8192

/** Room enough for the head of any reply. */
#define HEAD_LIMIT 128

/** It starts with `patience` set, and the rest zero and yours to use. */
struct server {
    double patience;          /**< The ms that a client has for its request. */
    struct runtime *runtime;  /**< What it runs on. */
    struct listener listener; /**< Where clients arrive. */
};

/** Listens on any free port of 127.0.0.1. Returns the port, or an error. */
int server_start(struct runtime *runtime, struct server *server);

/** Accepts no more connections. Those already accepted are still served. */
void server_stop(struct server *server);

/** Whether the bytes so far, with a zero after them, are a whole request. */
static inline bool request_is_complete(const char *request)
{
    return strstr(request, "\r\n\r\n") != NULL;
}

/**
 * Cuts the file's name out of a request, in place, and returns it.
 *
 * Returns NULL unless it is a complete GET of a plain name: one that is not
 * hidden, and cannot lead out of the folder.
 */
static inline const char *requested_name(char *request)
{
    if (!request_is_complete(request) || strncmp(request, "GET /", 5) != 0) {
        return NULL;
    }
    char *name = request + 5;
    size_t length = strcspn(name, " /\r\n");

    if (length == 0 || name[0] == '.' || name[length] != ' ') {
        return NULL;
    }
    name[length] = '\0';
    return name;
}

/** Writes what goes before a body of `size` bytes, and returns its length. */
static inline size_t format_head(char head[HEAD_LIMIT], int status, size_t size)
{
    return (size_t)snprintf(head, HEAD_LIMIT,
                            "HTTP/1.1 %d \r\nContent-Length: %zu\r\n"
                            "Connection: close\r\n\r\n",
                            status, size);
}

#endif
