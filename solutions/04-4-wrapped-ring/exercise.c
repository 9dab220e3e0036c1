#include "exercise.h"

#include <errno.h>
#include <stdlib.h>

/* Why: where a number belongs depends on the capacity. Numbers that had wrapped
 * round to the front of the old array are not where the longer one expects
 * them. Copying them out in order, and starting again from slot 0, puts that
 * right. A test that only fills and empties never wraps, so it cannot tell. */

static int grow(struct numbers *numbers)
{
    size_t capacity = numbers->capacity > 0 ? numbers->capacity * 2 : 4;
    int *items = calloc(capacity, sizeof *items); /* All zeros. */

    if (items == NULL) {
        return -ENOMEM;
    }
    // BEGIN copy
    for (size_t i = 0; i < numbers->count; i++) {
        items[i] = numbers->items[(numbers->head + i) % numbers->capacity];
    }
    numbers->head = 0;
    // END
    free(numbers->items);
    numbers->items = items;
    numbers->capacity = capacity;
    return 0;
}

int numbers_push(struct numbers *numbers, int number)
{
    if (numbers->count == numbers->capacity && grow(numbers) < 0) {
        return -ENOMEM;
    }
    size_t back = (numbers->head + numbers->count) % numbers->capacity;

    numbers->items[back] = number;
    numbers->count++;
    return 0;
}

int numbers_shift(struct numbers *numbers)
{
    int oldest = numbers->items[numbers->head];

    numbers->head = (numbers->head + 1) % numbers->capacity;
    numbers->count--;
    return oldest;
}
