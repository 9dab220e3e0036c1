const ONCE = 'a key that is loading, or has loaded, is not loaded again';
const VALUE = 'everyone who asks gets the value, unless a load fails';
const VALUES = { prices: 'a list', discount: 0 };

module.exports = (rig) => {
  const { check, exported, anytime, service, start, settle, tell, must } = rig;
  const hang = () => new Promise(() => {});

  function setUp(shakyKey) {
    const taken = new Set();
    let failedKey;
    const get = exported('createCache')((key) => {
      if (key === 'stock') return hang();
      tell(`a load of ${key} begins`);
      must(!taken.has(key), ONCE, `${key} is loaded twice`);
      taken.add(key);
      return service(
        () => {
          tell(`the load of ${key} ends`);
          return VALUES[key];
        },
        key === shakyKey && !failedKey && `the load of ${key} fails`,
        () => taken.delete((failedKey = key)),
      );
    });

    function ask(name, key, retries) {
      const hadFailed = failedKey === key;
      const judge = ({ failed, value }) => {
        must(
          !failed || !hadFailed,
          'after a failure, a later request tries afresh',
          `${name} is given the old failure`,
        );
        must(
          failed ? failedKey === key : value === VALUES[key],
          VALUE,
          `${name} does not get the ${key}`,
        );
        if (failed && retries) ask(name, key);
      };
      tell(`${name} asks for ${key}`);
      start(name, () => get(key), judge);
    }
    return { get, ask };
  }

  async function askThrice(shakyKey) {
    const { ask } = setUp(shakyKey);
    ask('A', 'prices');
    anytime(() => {
      ask('B', 'prices');
      anytime(() => ask('C', 'prices'));
    });
    await settle();
  }

  check('three requests want one key, at any time', () => askThrice());
  check('the same, but the first load may fail', () => askThrice('prices'));

  check('a request that fails asks again at once', async () => {
    const { ask } = setUp('prices');
    ask('A', 'prices', true);
    ask('B', 'prices', true);
    await settle();
  });

  check('another key, whose value is 0, may fail to load', async () => {
    const { ask } = setUp('discount');
    ask('A', 'prices');
    ask('B', 'discount');
    await settle();
    ask('C', 'prices');
    ask('D', 'discount');
    await settle();
  });

  check('the load of another key hangs', async () => {
    const { get, ask } = setUp();
    tell('a load of stock hangs');
    get('stock');
    ask('A', 'prices');
    await settle('one key never waits for another');
  });

  check('another cache is loading the same key', async () => {
    tell("another cache's load of prices hangs");
    exported('createCache')(hang)('prices');
    setUp().ask('A', 'prices');
    await settle('two caches share nothing');
  });
};
