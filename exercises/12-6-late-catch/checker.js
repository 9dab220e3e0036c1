const PAGE = 'the page has both answers, or status 503 if either fails';

module.exports = ({ check, exported, service, start, settle, tell, must }) => {
  async function showPage(mayFail) {
    let hasFailed = false;
    const request = (what) => (id) =>
      service(
        () => {
          tell(`the ${what} service answers`);
          return `${what} ${id}`;
        },
        mayFail && `the ${what} service fails`,
        () => (hasFailed = true),
      );
    const api = { getUser: request('user'), getOrders: request('orders') };

    tell('the page is asked for');
    const task = start('the page', () => exported('accountPage')(api, 7));
    await settle();
    const { status, user, orders } = task.value ?? {};
    must(!task.failed, PAGE, 'it rejects');
    must(status === (hasFailed ? 503 : 200), PAGE, `its status is ${status}`);
    must(
      hasFailed || (user === 'user 7' && orders === 'orders 7'),
      PAGE,
      "it lacks this id's user or orders",
    );
  }

  check('both services answer', () => showPage(false));
  check('either service may fail', () => showPage(true));

  check('both services are slow', async () => {
    let asked = 0;
    const hang = (what) => () => {
      tell(`the ${what} service is asked`);
      asked++;
      return new Promise(() => {});
    };
    const api = { getUser: hang('user'), getOrders: hang('orders') };

    exported('accountPage')(api, 7);
    await settle();
    must(asked === 2, 'both requests are under way together', 'they are not');
  });
};
