// Remembers what load(key) gives. load() is slow, and returns a promise.

function createCache(load) {
  const cache = new Map();

  return async function get(key) {
    if (!cache.has(key)) {
      cache.set(key, await load(key));
    }
    return cache.get(key);
  };
}

module.exports = { createCache };
