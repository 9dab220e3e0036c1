#include "check.h"
#include "heap.h"

enum {
    NODES = 300,
    STEPS = 20000
};

/* The model is an unsorted array, searched from end to end. */
struct modelled {
    struct heap_node node;
    bool present;
    uint64_t due;
    int arrival;
};

static struct modelled *model_first(struct modelled *model)
{
    struct modelled *first = NULL;

    for (struct modelled *each = model; each < model + NODES; each++) {
        if (each->present &&
            (first == NULL || each->due < first->due ||
             (each->due == first->due && each->arrival < first->arrival))) {
            first = each;
        }
    }
    return first;
}

static void check_agreement(const struct heap *heap, struct modelled *model)
{
    const struct modelled *expected = model_first(model);
    const struct heap_entry *first = heap_first(heap);

    CHECK((first == NULL) == (expected == NULL));
    CHECK(first == NULL ||
          (first->node == &expected->node && first->due == expected->due));
}

static void agrees_with_a_model_under_random_operations(void)
{
    struct heap heap = {0};
    struct modelled model[NODES] = {0};
    struct modelled *first;

    for (int step = 0; step < STEPS; step++) {
        struct modelled *chosen = &model[random_below(NODES)];
        uint32_t action = random_below(4);

        if (action == 0 && (first = model_first(model)) != NULL) {
            chosen = first;
        }
        chosen->due = random_below(40); /* Few values, so many ties. */
        chosen->arrival = step;
        if (!chosen->present) {
            CHECK_EQUAL(heap_insert(&heap, &chosen->node, chosen->due), 0);
            chosen->present = true;
        } else if (action < 2) {
            heap_remove(&heap, &chosen->node);
            chosen->present = false;
        } else {
            heap_update(&heap, &chosen->node, chosen->due);
        }
        check_agreement(&heap, model);
    }
    while ((first = model_first(model)) != NULL) {
        heap_remove(&heap, &first->node);
        first->present = false;
        check_agreement(&heap, model);
    }
    heap_destroy(&heap);
}

CASES(CASE(agrees_with_a_model_under_random_operations));
