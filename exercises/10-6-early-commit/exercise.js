// Imports orders in one transaction. Each method of db returns a promise.

async function importOrders(orders, db) {
  try {
    orders.forEach(async (order) => {
      await db.insert(order);
    });
  } catch (error) {
    await db.rollback();
    throw error;
  }
  await db.commit();
}

module.exports = { importOrders };
