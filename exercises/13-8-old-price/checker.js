const FRESH =
  'a get() that begins after a set() has finished gives the new price';
const TRUE = 'get() gives only a price that the database has had';
const FAILS = 'a get() rejects if its read fails, and a later one reads afresh';
const CACHED = 'a price is read once, until that item is changed';

module.exports = (rig) => {
  const { check, exported, anytime, service, start, settle, tell, must } = rig;

  function setUp(mayFail) {
    const history = { tea: [10], jam: [0] }; // Prices only rise.
    const announced = { tea: 10, jam: 0 };
    let reads = 0;
    let failedReads = 0;

    const read = (item) =>
      new Promise((resolve, reject) => {
        const find = () => {
          const price = history[item].at(-1);
          tell(`a read finds ${price}`);
          anytime(() => {
            tell(`the ${price} arrives`);
            resolve(price);
          });
        };
        const fail = () => {
          tell('a read fails');
          failedReads++;
          reject(new Error('a read fails'));
        };
        reads++;
        anytime(find, mayFail ? fail : undefined);
      });
    const write = (item, price) =>
      service(() => {
        tell(`${price} is written`);
        history[item].push(price);
      }, mayFail && 'the write fails');
    const prices = exported('createPrices')({ read, write });

    function get(name, item = 'tea') {
      const least = announced[item];
      const failedBefore = failedReads;
      const judge = ({ failed, value }) => {
        const problem = `${name} ${failed ? 'rejects' : `gets ${value}`}`;
        must(!failed || failedReads > failedBefore, FAILS, problem);
        must(failed || history[item].includes(value), TRUE, problem);
        must(failed || value >= least, FRESH, problem);
      };
      tell(item === 'tea' ? `${name} asks` : `${name} asks for ${item}`);
      start(name, () => prices.get(item), judge);
    }

    function set(price, next) {
      const judge = ({ failed }) => {
        must(
          history.tea.includes(price) ? !failed : failed && mayFail,
          'set() fulfils once the price is written, and rejects if it cannot be',
          failed ? 'it rejects' : 'it fulfils with the old price in place',
        );
        if (!failed) announced.tea = price;
        if (next) anytime(() => set(next));
      };
      tell(`a change to ${price} begins`);
      start('set()', () => prices.set('tea', price), judge);
    }

    async function inTurn(...steps) {
      for (const step of steps) {
        step();
        await settle();
      }
    }

    async function getCached(name, item) {
      const readsBefore = reads;
      await inTurn(() => get(name, item));
      must(reads === readsBefore, CACHED, `${name} reads the database again`);
    }
    return { get, set, inTurn, getCached };
  }

  check('A and B ask as the price changes, and C afterwards', async () => {
    const { get, set, inTurn } = setUp(false);
    anytime(() => {
      get('A');
      anytime(() => get('B'));
    });
    anytime(() => set(12));
    await settle();
    await inTurn(() => get('C'));
  });

  check('A asks as the price changes twice, and B afterwards', async () => {
    const { get, set, inTurn } = setUp(false);
    anytime(() => get('A'));
    anytime(() => set(12, 14));
    await settle();
    await inTurn(() => get('B'));
  });

  check('one thing at a time, but any read or write may fail', () => {
    const { get, set, inTurn } = setUp(true);
    return inTurn(
      () => get('A'),
      () => get('B'),
      () => set(12),
      () => get('C'),
    );
  });

  check('tea and free jam are asked for, around a change', async () => {
    const { get, set, inTurn, getCached } = setUp(false);
    await inTurn(
      () => get('A'),
      () => get('B', 'jam'),
    );
    await getCached('C', 'tea');
    await inTurn(
      () => set(12),
      () => get('D'),
    );
    await getCached('E', 'tea');
    await getCached('F', 'jam');
  });
};
