// Builds the account page. Both of api's methods return promises.

async function accountPage(api, id) {
  const userRequest = api.getUser(id);
  const ordersRequest = api.getOrders(id);

  try {
    const user = await userRequest;
    const orders = await ordersRequest;
    return { status: 200, user, orders };
  } catch {
    return { status: 503 };
  }
}

module.exports = { accountPage };
