/** @file
 * Times both ways of clearing a flag that is already clear: alone, and while
 * another thread reads a neighbour on the same cache line, or on another.
 */
#include "clear.h"
#include "demo.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    CALLS = 10000000,
    ROUNDS = 9
};

/* Far is 128 bytes off, as some processors fetch 64-byte lines in pairs. */
static struct {
    _Alignas(128) bool flag;
    atomic_bool near;
    _Alignas(128) atomic_bool far;
} memory;

static void *read_until_set(void *neighbour)
{
    while (!atomic_load((atomic_bool *)neighbour)) {
        /* Each load asks for the line back, if a store has taken it away. */
    }
    return NULL;
}

static double nanoseconds(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static int compare(const void *a, const void *b)
{
    double left = *(const double *)a;
    double right = *(const double *)b;

    return (left > right) - (left < right);
}

static double median_time_per_call(void (*clear)(bool *flag))
{
    double times[ROUNDS];

    for (int round = 0; round < ROUNDS; round++) {
        double start = nanoseconds();

        for (int i = 0; i < CALLS; i++) {
            clear(&memory.flag);
        }
        times[round] = (nanoseconds() - start) / CALLS;
    }
    qsort(times, ROUNDS, sizeof times[0], compare);
    return times[ROUNDS / 2];
}

static void measure(const char *company, atomic_bool *neighbour)
{
    pthread_t reader;

    if (neighbour != NULL) {
        MUST(-pthread_create(&reader, NULL, read_until_set, neighbour));
    }
    double if_set = median_time_per_call(clear_if_set);
    double always = median_time_per_call(clear_always);

    printf("%-26s %9.1f ns %9.1f ns\n", company, if_set, always);
    if (neighbour != NULL) {
        atomic_store(neighbour, true);
        pthread_join(reader, NULL);
    }
}

int main(void)
{
    printf("%-26s %12s %12s\n", "", "clear_if_set", "clear_always");
    measure("alone", NULL);
    measure("a reader on another line", &memory.far);
    measure("a reader on the same line", &memory.near);
    return 0;
}
