// A cache in front of db.read(item) and db.write(item, price): both promise.

/* Why: a read can find the old price, and deliver it after the change has
   cleared the cache. Clearing earlier, or twice, only moves the gap. So a
   reader notes how many changes there have been, and keeps its reply to itself
   if one has finished since. One that finishes later clears the cache. */
function createPrices(db) {
  const cache = new Map();
  // BEGIN prices
  let changes = 0;

  async function get(item) {
    if (cache.has(item)) return cache.get(item);
    const changesBefore = changes;
    const price = await db.read(item);

    if (changes === changesBefore) cache.set(item, price);
    return price;
  }

  async function set(item, price) {
    await db.write(item, price);
    changes++;
    cache.delete(item);
  }
  // END

  return { get, set };
}

module.exports = { createPrices };
