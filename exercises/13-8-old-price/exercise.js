// A cache in front of db.read(item) and db.write(item, price): both promise.

function createPrices(db) {
  const cache = new Map();

  async function get(item) {
    if (cache.has(item)) return cache.get(item);
    const price = await db.read(item);

    cache.set(item, price);
    return price;
  }

  async function set(item, price) {
    await db.write(item, price);
    cache.delete(item);
  }

  return { get, set };
}

module.exports = { createPrices };
