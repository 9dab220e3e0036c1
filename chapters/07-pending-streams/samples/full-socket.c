/** @file
 * What one plain write() does with more than a socket can hold.
 */
#include "demo.h"
#include "descriptor.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static char novel[10 * 1000 * 1000];

static void try_to_send(int fd)
{
    ssize_t count = write(fd, novel, sizeof novel);

    if (count < 0) {
        printf("write failed with %s\n",
               errno == EAGAIN ? "EAGAIN" : strerror(errno));
    } else {
        printf("write took %s of it\n",
               count == (ssize_t)sizeof novel ? "all" : "only part");
    }
}

int main(int argc, char **argv)
{
    struct demo demo;
    int ends[2];

    demo_options(&demo, argc, argv);
    MUST(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) < 0 ? -errno : 0);
    MUST(descriptor_prepare(ends[0])); /* Without this, we would hang. */
    try_to_send(ends[0]);
    try_to_send(ends[0]);
    return 0;
}
