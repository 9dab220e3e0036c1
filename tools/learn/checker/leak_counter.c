/* Keeps a hash table of what has been allocated, and looks in it at exit. */
#include "leak_counter.h"

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

enum {
    BUCKETS = 65521,
    UNSET = 0xBE /* What AddressSanitizer fills a new block with. */
};

struct allocation {
    uintptr_t address;
    size_t size; /* SIZE_MAX if it is not known. */
    const char *file;
    int line;
    struct allocation *next;
};

static struct allocation *buckets[BUCKETS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pid_t first_process;
static _Thread_local struct allocation asked;

/** A stand-in's call of the real function has no place of its own. */
void leak_counter_note(const char *file, int line)
{
    asked = (struct allocation){.file = file, .line = line};
}

static void *fill(char *memory, size_t from, size_t to)
{
    if (memory != NULL && from < to) {
        memset(memory + from, UNSET, to - from);
    }
    return memory;
}

static void *record(void *memory, size_t size)
{
    struct allocation *entry = memory != NULL ? malloc(sizeof *entry) : NULL;

    if (entry != NULL) {
        *entry = asked;
        entry->address = (uintptr_t)memory;
        entry->size = size;
        pthread_mutex_lock(&lock);
        entry->next = buckets[entry->address % BUCKETS];
        buckets[entry->address % BUCKETS] = entry;
        pthread_mutex_unlock(&lock);
    }
    return memory;
}

/** Returns its size. What the C library allocated itself is not listed. */
static size_t forget(uintptr_t address)
{
    pthread_mutex_lock(&lock);
    struct allocation **link = &buckets[address % BUCKETS];

    while (*link != NULL && (*link)->address != address) {
        link = &(*link)->next;
    }
    struct allocation *entry = *link;
    size_t size = entry != NULL ? entry->size : SIZE_MAX;

    if (entry != NULL) {
        *link = entry->next;
    }
    pthread_mutex_unlock(&lock);
    free(entry);
    return size;
}

void *leak_counter_malloc(size_t size)
{
    return record(fill(malloc(size), 0, size), size);
}

void *leak_counter_calloc(size_t count, size_t size)
{
    return record(calloc(count, size), count * size);
}

void *leak_counter_realloc(void *old, size_t size)
{
    size_t old_size = old != NULL ? forget((uintptr_t)old) : 0;
    void *memory = realloc(old, size > 0 ? size : 1);

    record(memory != NULL ? memory : old, memory != NULL ? size : old_size);
    return fill(memory, old_size, size);
}

void *leak_counter_aligned_alloc(size_t alignment, size_t size)
{
    return record(fill(aligned_alloc(alignment, size), 0, size), size);
}

char *leak_counter_strdup(const char *string)
{
    return record(strdup(string), SIZE_MAX);
}

char *leak_counter_strndup(const char *string, size_t most)
{
    return record(strndup(string, most), SIZE_MAX);
}

void leak_counter_free(void *memory)
{
    forget((uintptr_t)memory);
    free(memory);
}

/** Names a place in the learner's own file, if any of the leaks has one. */
static void report_leaks(void)
{
    const struct allocation *shown = NULL;
    size_t count = 0;

    for (size_t i = 0; i < BUCKETS; i++) {
        for (struct allocation *each = buckets[i]; each; each = each->next) {
            if (shown == NULL ||
                (each->file != NULL && strstr(each->file, "exercises/") &&
                 !strstr(each->file, "/checker.c"))) {
                shown = each;
            }
            count++;
        }
    }
    if (shown != NULL && getpid() == first_process) {
        fflush(NULL);
        fprintf(stderr, "ERROR: LeakCounter: %s:%d (%zu block%s in all)\n",
                shown->file != NULL ? shown->file : "?", shown->line, count,
                count == 1 ? "" : "s");
        _Exit(1);
    }
}

__attribute__((constructor)) static void start_counting(void)
{
    if (getenv("LOOPBOOK_COUNT_LEAKS") != NULL) {
        first_process = getpid();
        atexit(report_leaks);
    }
}
