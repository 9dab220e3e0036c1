/* Finds our record of a handle by the handle's address. */
#include "bridge.h"

#include <errno.h>
#include <search.h>
#include <stdlib.h>

static int compare_handles(const void *one, const void *other)
{
    uintptr_t first = (uintptr_t)(*(uv_handle_t *const *)one);
    uintptr_t second = (uintptr_t)(*(uv_handle_t *const *)other);

    return (first > second) - (first < second);
}

void *table_add(void **table, uv_handle_t *handle, size_t size)
{
    uv_handle_t **record = must_allocate(size);

    *record = handle;
    must(tsearch(record, table, compare_handles) ? 0 : -ENOMEM, "go on");
    return record;
}

void *table_find(void *const *table, const uv_handle_t *handle)
{
    void **found = tfind(&handle, table, compare_handles);

    return found != NULL ? *found : NULL;
}

void table_remove(void **table, void *record)
{
    tdelete(record, table, compare_handles);
    free(record);
}
