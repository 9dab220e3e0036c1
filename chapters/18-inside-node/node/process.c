/* The bridge's dealings with the process that it finds itself in. */
#define _GNU_SOURCE /* For RTLD_NEXT. */
#include "bridge.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char request[16];

#ifdef __APPLE__
#define PRELOAD "DYLD_INSERT_LIBRARIES"
#else
#define PRELOAD "LD_PRELOAD"

any_function *find_hidden(const char *name)
{
    void *address = dlsym(RTLD_NEXT, name);
    any_function *function;

    memcpy(&function, &address, sizeof function); /* C has no such cast. */
    return function;
}
#endif

/** Leaves the environment as it was, so that children know nothing of us. */
__attribute__((constructor)) static void wipe_our_feet(void)
{
    const char *asked = getenv("LOOPBOOK_BRIDGE");
    const char *preloaded = getenv(PRELOAD);

    if (uv_version == NULL || preloaded == NULL) {
        return; /* This is not Node yet, but some script that will start it. */
    }
    const char *others = strchr(preloaded, ':');

    snprintf(request, sizeof request, "%s", asked != NULL ? asked : "");
    unsetenv("LOOPBOOK_BRIDGE");
    if (others != NULL) {
        setenv(PRELOAD, others + 1, true);
    } else {
        unsetenv(PRELOAD);
    }
}

bool was_asked_to(const char *word)
{
    return strcmp(request, word) == 0;
}

int must(int result, const char *what)
{
    if (result < 0) {
        fprintf(stderr, "The bridge cannot %s: %s\n", what, strerror(-result));
        _Exit(EXIT_FAILURE);
    }
    return result;
}

void *must_allocate(size_t size)
{
    void *memory = calloc(1, size);

    must(memory != NULL ? 0 : -ENOMEM, "go on");
    return memory;
}
