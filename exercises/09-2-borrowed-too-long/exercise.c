#include "exercise.h"

struct promise *cache_get(struct runtime *runtime, struct cache *cache)
{
    if (cache->promise == NULL) {
        cache->promise = cache->look_up(runtime);
    }
    return cache->promise;
}

void cache_forget(struct cache *cache)
{
    cache->promise = NULL;
}
