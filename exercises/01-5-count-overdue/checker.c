#include "checker.h"
#include "exercise.h"

enum {
    MANY = 500
};

static struct heap_node nodes[MANY];

static void example(void)
{
    const uint64_t deadlines[] = {50, 10, 40, 20, 70, 30, 60, 20};
    const int times[] = {5, 20, 45, 99};
    struct heap heap = {0};

    for (int i = 0; i < 8; i++) {
        OK(heap_insert(&heap, &nodes[i], deadlines[i]));
    }
    for (int i = 0; i < 4; i++) {
        note("by %d: %zu", times[i], count_due(&heap, (uint64_t)times[i]));
    }
    heap_destroy(&heap);
    expect_example();
}

static void empty(void)
{
    expect_number("due", (int64_t)count_due(&(struct heap){0}, 100), 0);
}

static struct heap grow_and_count(uint64_t now, int64_t *due)
{
    struct heap heap = {0};

    for (int i = 0; i < MANY; i++) {
        uint64_t deadline = 1 + random_below(1000);

        OK(heap_insert(&heap, &nodes[i], deadline));
        *due += deadline <= now;
        expect_number("due", (int64_t)count_due(&heap, now), *due);
    }
    return heap;
}

static void every_size(void)
{
    int64_t due = 0;
    struct heap heap = grow_and_count(700, &due);

    heap_destroy(&heap);
}

/** Entries that must stay unread are made to look due, which exposes a scan. */
static void decoys(void)
{
    int64_t due = 0;
    struct heap heap = grow_and_count(60, &due);

    for (size_t i = heap.count - 1; i > 0; i--) {
        if (heap.entries[(i - 1) / 4].due > 60) {
            heap.entries[i].due = 0;
        }
    }
    expect_number("due", (int64_t)count_due(&heap, 60), due);
    heap_destroy(&heap);
}

const struct scenario scenarios[] = {
    {example, "an entry is due if its deadline is `now` or earlier",
     "deadlines 50, 10, 40, 20, 70, 30, 60 and 20, counted at four times"},
    {empty, "an empty heap has nothing due", "count in a heap with no array"},
    {every_size, "every due entry is counted, at any depth",
     "count after each of 500 insertions"},
    {decoys, "an entry whose parent is not due is never read",
     "500 entries; those that need no look are disguised as due"},
    {0}};
