/** @file
 * Dealings with Unix and the compiler that have nothing to do with event loops.
 */
#ifndef LOOPBOOK_PLUMBING_H
#define LOOPBOOK_PLUMBING_H

#include <stddef.h>
#include <sys/types.h>

/** @cond */
#if defined(__SANITIZE_ADDRESS__)
#define PLUMBING_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define PLUMBING_SANITIZED
#endif
#endif
/** @endcond */

#ifdef PLUMBING_SANITIZED
#include <sanitizer/asan_interface.h>
#define PLUMBING_POISON __asan_poison_memory_region
#define PLUMBING_UNPOISON __asan_unpoison_memory_region
#else
/** Has AddressSanitizer, if it is on, report any use of these bytes. */
#define PLUMBING_POISON(bytes, size) ((void)0)
/** Undoes PLUMBING_POISON(). */
#define PLUMBING_UNPOISON(bytes, size) ((void)0)
#endif

/**
 * Opens /dev/null as any of descriptors 0, 1 and 2 that is closed, as Node does
 * when it starts. Otherwise the next pipe or socket would get that number, and
 * with it whatever the program prints. Returns 0 or an error.
 */
int plumbing_fill_standard_descriptors(void);

/** Writes to `fd` somehow. Returns a count, or -1 and sets errno. */
typedef ssize_t plumbing_writer(int fd, const void *bytes, size_t length);

/**
 * Calls `writer` so that a reader who has gone is just -EPIPE. By default it is
 * also SIGPIPE, which kills the process. Returns a count or a negative errno.
 */
ssize_t plumbing_write(plumbing_writer *writer, int fd, const void *bytes,
                       size_t length);

#endif
