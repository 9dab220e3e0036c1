#include "checker.h"
#include "heap.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

/** A node, and what its entry should say. The node comes first, for casts. */
struct item {
    struct heap_node node;
    const char *name;
    uint64_t due, sequence;
};

enum {
    MANY = 30000
};

static struct heap heap;
static struct item items[MANY];
static bool out_of_memory;

void *__real_realloc(void *memory, size_t size);

void *__wrap_realloc(void *memory, size_t size)
{
    return out_of_memory ? NULL : __real_realloc(memory, size);
}

/** A slot past the count may hold anything, so the next few get the worst. */
static void spoil_spare_slots(void)
{
    static struct item leftover;

    for (size_t i = heap.count; i < heap.capacity && i < heap.count + 4; i++) {
        heap.entries[i] = (struct heap_entry){.node = &leftover.node};
    }
}

static void insert(size_t i, const char *name, uint64_t due)
{
    items[i] =
        (struct item){.name = name, .due = due, .sequence = heap.next_sequence};
    expect_number("the result", heap_insert(&heap, &items[i].node, due), 0);
    spoil_spare_slots();
}

static void update(size_t i, uint64_t due)
{
    items[i].due = due;
    items[i].sequence = heap.next_sequence;
    heap_update(&heap, &items[i].node, due);
}

static void expect_count(size_t count)
{
    expect_number("heap->count", (int64_t)heap.count, (int64_t)count);
}

/** Names the entry by its node, which may not be the one that belongs first. */
static void expect_member(const char *member, const struct item *item,
                          uint64_t got, uint64_t wanted)
{
    bool named = item->name != NULL && item->name[0] != '\0';
    char what[64];

    snprintf(what, sizeof what, "the %s in the entry for %s", member,
             named ? item->name : "a node");
    expect_number(what, (int64_t)got, (int64_t)wanted);
}

static struct item *first_item(void)
{
    const struct heap_entry *first = heap_first(&heap);

    expect(first != NULL && first->node != NULL, "an entry in slot 0", "none");
    struct item *item = (struct item *)first->node;

    expect(item->name != NULL, "only what is in the heap comes out of it",
           "a node that was removed, or a slot at or past heap->count");
    expect_member("due", item, first->due, item->due);
    expect_member("sequence", item, first->sequence, item->sequence);
    return item;
}

static void expect_in_order(const struct item *a, const struct item *b)
{
    char got[128];

    if (a->due < b->due || (a->due == b->due && a->sequence < b->sequence)) {
        return;
    }
    snprintf(got, sizeof got,
             "due %" PRIu64 " (sequence %" PRIu64 "), and then due %" PRIu64
             " (sequence %" PRIu64 ")",
             a->due, a->sequence, b->due, b->sequence);
    fail("each entry comes out once, the earliest first", got);
}

/** Removes the first entry `count` times, and prints those that have names. */
static void take_all(size_t count)
{
    const struct item *previous = NULL;

    for (; count > 0; count--) {
        expect_count(count);
        struct item *item = first_item();

        if (item->name[0] != '\0') {
            note("%s", item->name);
        } else if (previous != NULL) {
            expect_in_order(previous, item);
        }
        previous = item;
        heap_remove(&heap, &item->node);
    }
    expect_count(0);
    heap_destroy(&heap);
}

static void one_entry(void)
{
    insert(0, "eggs", 300);
    expect_count(1);
    expect_text(first_item()->name, "eggs");
    expect_number("heap->next_sequence", (int64_t)heap.next_sequence, 1);
    heap_destroy(&heap);
}

static void earlier_and_earlier(void)
{
    for (size_t i = 0; i < 100; i++) {
        insert(2 * i, "the earliest", 500 - i);
        insert(2 * i + 1, "a late one", 900);
        expect_number("the first deadline", (int64_t)first_item()->due,
                      (int64_t)(500 - i));
        expect_count(2 * i + 2);
    }
    heap_destroy(&heap);
}

static void example(void)
{
    insert(0, "eggs", 300);
    insert(1, "toast", 100);
    insert(2, "porridge", 200);
    take_all(3);
    expect_example();
}

static void insert_at_random(size_t count)
{
    for (size_t i = 0; i < count; i++) {
        insert(i, "", random_below(1000));
    }
}

static void insert_letters(const uint64_t deadlines[5])
{
    const char *letters[] = {"A", "B", "C", "D", "E"};

    for (size_t i = 0; i < 5; i++) {
        insert(i, letters[i], deadlines[i]);
    }
}

static void ties(void)
{
    insert_letters((uint64_t[]){100, 100, 100, 100, 100});
    take_all(5);
    expect_output("A B C D E");
}

static void every_size(void)
{
    for (size_t count = 1; count <= 100; count++) {
        insert_at_random(count);
        take_all(count);
    }
}

static void remove_any(void)
{
    for (size_t round = 0; round < 200; round++) {
        size_t count = 1 + round % 100;

        insert_at_random(count);
        for (size_t i = 0; i < count; i += 2) {
            heap_remove(&heap, &items[i].node);
            items[i].name = NULL;
        }
        take_all(count / 2);
    }
}

static void update_three(void)
{
    insert_letters((uint64_t[]){10, 20, 30, 40, 50});
    update(0, 45);
    update(4, 5);
    update(1, 30);
    expect_number("heap->next_sequence", (int64_t)heap.next_sequence, 8);
    take_all(5);
    expect_output("E C B D A");
}

static void update_any(void)
{
    for (size_t count = 1; count <= 40; count++) {
        insert_at_random(count);
        for (size_t i = 0; i < count; i++) {
            update(i, random_below(2000));
        }
        take_all(count);
    }
}

static void wide_numbers(void)
{
    uint64_t wide = UINT64_C(1) << 32;

    heap.next_sequence = wide - 3;
    insert_letters((uint64_t[]){UINT64_MAX, wide + 1, 7, 7, 1});
    update(4, wide);
    take_all(5);
    expect_output("C D E B A");
}

static void no_memory(void)
{
    size_t count = 0;

    do {
        insert(count++, "", random_below(1000));
    } while (count < heap.capacity);
    out_of_memory = true;
    expect_number("the result", heap_insert(&heap, &items[count].node, 0),
                  -ENOMEM);
    expect_count(count);
    update(1, 500);
    heap_remove(&heap, &items[2].node);
    insert(2, "", 250);
    out_of_memory = false;
    take_all(count);
}

static void large(void)
{
    for (size_t i = 0; i < MANY; i++) {
        insert(i, "", MANY - i);
    }
    for (size_t i = 0; i < MANY; i++) {
        update(i, random_below(MANY));
    }
    for (size_t i = 0; i < MANY; i += 2) {
        heap_remove(&heap, &items[i].node);
    }
    take_all(MANY / 2);
}

const struct scenario scenarios[] = {
    {one_entry, "an insertion adds one entry, with the next sequence number",
     "insert eggs into an empty heap, which has no array yet"},
    {earlier_and_earlier, "after an insertion, the earliest is in slot 0",
     "insert deadlines 500, 900, 499, 900, 498 and so on, 200 in all"},
    {example, "after a removal, the earliest that is left is in slot 0",
     "insert eggs (300), toast (100) and porridge (200), and take them out"},
    {ties, "equal deadlines come out in the order of their sequence numbers",
     "insert A to E, each due at 100, and take them out"},
    {every_size, "entries come out earliest first, however deep the tree",
     "fill heaps of 1 to 100 entries at random, and empty each from the front"},
    {remove_any, "a node can be removed from any slot, and the rest keep order",
     "fill a heap at random, remove every other node, and take out the rest"},
    {update_three,
     "an updated entry moves up or down, and counts as the newest",
     "insert A to E for 10 to 50; update A to 45, E to 5, and B to C's 30"},
    {update_any, "an update works in any slot, and reads none past heap->count",
     "fill heaps of 1 to 40 entries, update every node, and take them out"},
    {wide_numbers, "deadlines and sequence numbers can be any uint64_t",
     "A is due at UINT64_MAX, B and E just past 32 bits, and C and D at 7"},
    {no_memory, "only a full array needs memory, and a failure changes nothing",
     "fill the array; with no memory, insert, update, remove and insert again"},
    {large, "no operation goes through the whole array",
     "insert, update and remove 30,000 nodes"},
    {0}};
