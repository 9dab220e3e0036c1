// Imports orders in one transaction. Each method of db returns a promise.

/* Why: forEach() calls an async function and throws its promise away, so nobody
   waits for it and nobody hears it reject. In a plain loop the await belongs to
   importOrders(), inside its try. Promise.all() would not do: it gives up at
   the first failure, and the rollback would overtake the other inserts. */
async function importOrders(orders, db) {
  try {
    // BEGIN inserts
    for (const order of orders) {
      await db.insert(order);
    }
    // END
  } catch (error) {
    await db.rollback();
    throw error;
  }
  await db.commit();
}

module.exports = { importOrders };
