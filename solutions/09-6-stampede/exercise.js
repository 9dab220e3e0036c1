// Remembers what load(key) gives. load() is slow, and returns a promise.

/* Why: a value exists only once the load is over, but its promise exists from
   the start, and is a waiting list that any number can join. Storing it in the
   same run of code as the test leaves no gap for a second caller. A rejected
   promise stays rejected, so that one has to be removed. */
function createCache(load) {
  const cache = new Map();

  // BEGIN get
  return function get(key) {
    if (!cache.has(key)) {
      const loading = load(key);

      cache.set(key, loading);
      loading.catch(() => cache.delete(key));
    }
    return cache.get(key);
  };
  // END
}

module.exports = { createCache };
