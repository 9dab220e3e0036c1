const FRESH =
  'a get() that begins after a set() has finished gives the new price';
const TRUE = 'get() gives only a price that the database has had';

module.exports = (rig) => {
  const { check, exported, anytime, service, start, settle, tell, must } = rig;

  function setUp(mayFail) {
    const db = { price: 10, reads: 0, isChanged: false };
    const read = (item) =>
      new Promise((resolve) => {
        if (item === 'jam') return resolve(3);
        db.reads++;
        anytime(() => {
          const { price } = db;
          tell(`a read finds ${price}`);
          anytime(() => {
            tell(`the ${price} arrives`);
            resolve(price);
          });
        });
      });
    const write = (item, price) =>
      service(() => {
        tell(`${price} is written`);
        db.price = price;
      }, mayFail && 'the write fails');
    const prices = exported('createPrices')({ read, write });

    function get(name) {
      const { isChanged } = db;
      tell(`${name} asks`);
      start(
        name,
        () => prices.get('tea'),
        ({ value }) => {
          must(
            value === 10 || value === db.price,
            TRUE,
            `${name} gets ${value}`,
          );
          must(!isChanged || value === 12, FRESH, `${name} gets ${value}`);
        },
      );
    }

    function set() {
      tell('a change to 12 begins');
      start(
        'set()',
        () => prices.set('tea', 12),
        ({ failed }) => {
          must(
            Boolean(failed) === (db.price === 10) && (mayFail || !failed),
            'set() fulfils once the price is written, and rejects if it cannot be',
            failed ? 'it rejects' : 'it fulfils with the old price in place',
          );
          db.isChanged = !failed;
        },
      );
    }
    return { db, prices, get, set };
  }

  check('A asks, then B, and the price changes at any time', async () => {
    const { get, set } = setUp(false);
    anytime(() => {
      get('A');
      anytime(() => get('B'));
    });
    anytime(set);
    await settle();
  });

  check('a change may fail, and jam has its own price', async () => {
    const { prices, get, set } = setUp(true);
    set();
    await settle();
    get('A');
    await settle();
    const jam = start('the get() of jam', () => prices.get('jam'));
    await settle();
    must(jam.value === 3, TRUE, `jam costs ${jam.value}`);
  });

  check('two ask in a row, before a change and after it', async () => {
    const { db, get, set } = setUp(false);
    for (const step of ['A', 'B', set, 'C', 'D']) {
      const { reads } = db;
      if (step === set) set();
      else get(step);
      await settle();
      must(
        db.reads === reads || (step !== 'B' && step !== 'D'),
        'of two calls of get() in a row, only the first reads the database',
        `${step} reads it too`,
      );
    }
  });
};
