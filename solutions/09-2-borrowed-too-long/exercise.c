#include "exercise.h"

/* Why: the library counts only the references that it knows of. While the
 * lookup ran, its timeout held the promise, which hid the bug. Once that let
 * go, the cache was left pointing at freed memory.
 *
 * The cache is one holder, however many callers it has, so it keeps once and
 * releases once. Each caller gets the promise on loan, as usual. */

struct promise *cache_get(struct runtime *runtime, struct cache *cache)
{
    // BEGIN get
    if (cache->promise == NULL) {
        cache->promise = promise_keep(cache->look_up(runtime));
    }
    return cache->promise;
    // END
}

void cache_forget(struct cache *cache)
{
    // BEGIN forget
    promise_release(cache->promise);
    cache->promise = NULL;
    // END
}
