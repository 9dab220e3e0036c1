const ONCE = 'a key that is loading, or has loaded, is not loaded again';
const VALUE = 'everyone who asks gets the value, unless a load fails';

module.exports = (rig) => {
  const { check, exported, anytime, service, start, settle, tell, must } = rig;

  function setUp(mayFail) {
    const loads = { isTaken: false, failures: 0 };
    const get = exported('createCache')((key) => {
      if (key === 'stock') return new Promise(() => {});
      tell(`a load of ${key} begins`);
      must(!loads.isTaken, ONCE, `${key} is loaded twice`);
      loads.isTaken = true;
      return service(
        () => {
          tell('it ends');
          return `the ${key}`;
        },
        mayFail && loads.failures === 0 && 'it fails',
        () => Object.assign(loads, { isTaken: false, failures: 1 }),
      );
    });

    function ask(name) {
      const failuresBefore = loads.failures;
      const judge = ({ failed, value }) => {
        must(
          !failed || failuresBefore === 0,
          'after a failure, a later request tries afresh',
          `${name} is given the old failure`,
        );
        must(
          failed ? loads.failures > 0 : value === 'the prices',
          VALUE,
          `${name} does not get the prices`,
        );
      };
      tell(`${name} asks for prices`);
      start(name, () => get('prices'), judge);
    }
    return { get, ask };
  }

  async function askThrice(mayFail) {
    const { ask } = setUp(mayFail);
    ask('A');
    anytime(() => {
      ask('B');
      anytime(() => ask('C'));
    });
    await settle();
  }

  check('three requests want one key, at any time', () => askThrice(false));
  check('the same, but the first load may fail', () => askThrice(true));

  check('the load of another key hangs', async () => {
    const { get, ask } = setUp(false);
    tell('a load of stock hangs');
    get('stock');
    ask('A');
    await settle('one key never waits for another');
  });
};
