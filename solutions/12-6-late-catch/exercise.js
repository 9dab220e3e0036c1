// Builds the account page. Both of api's methods return promises.

/* Why: a promise has no handler until something awaits it. If the orders fail
   while the function is waiting for the user, the drain ends with a rejection
   that nobody handles, and Node exits. The test passed because its fake user
   came first. Promise.all() attaches to both before anything can settle. */
async function accountPage(api, id) {
  const userRequest = api.getUser(id);
  const ordersRequest = api.getOrders(id);

  try {
    // BEGIN wait
    const [user, orders] = await Promise.all([userRequest, ordersRequest]);
    // END
    return { status: 200, user, orders };
  } catch {
    return { status: 503 };
  }
}

module.exports = { accountPage };
