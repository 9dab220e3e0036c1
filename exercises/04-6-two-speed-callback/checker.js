const LATER = 'a callback never runs before its call has returned';
const ONCE = 'a callback runs exactly once';
const RESULT = 'the callback gets the profile, or else the error';

module.exports = ({ check, exported, anytime, start, settle, tell, must }) => {
  function setUp(mayFail) {
    const found = new Set();
    const failures = [];
    let lookups = 0;

    function find(id, callback) {
      const fail = () => {
        tell(`a lookup of ${id} fails`);
        failures.push(id);
        callback(new Error('the database is down'));
      };
      lookups++;
      anytime(
        () => {
          tell(`a lookup finds ${id || 'nobody'}`);
          found.add(id);
          callback(null, { name: id });
        },
        mayFail && failures.length === 0 ? fail : undefined,
      );
    }
    const getProfile = exported('createProfiles')({ find });

    function ask(name, id) {
      const hadFailed = failures.includes(id);
      let hasReturned = false;
      let calls = 0;
      const judge = (error, profile) => {
        tell(`${name}'s callback runs`);
        must(hasReturned, LATER, 'it runs before getProfile() has returned');
        must(++calls === 1, ONCE, 'it runs twice');
        must(
          !hadFailed || (!error && profile),
          'a failure is not remembered',
          `${name} does not get the profile`,
        );
        must(
          error
            ? error instanceof Error && (!id || failures.includes(id))
            : id && profile?.name === id,
          RESULT,
          `${name} does not get ${id ? `${id}'s profile` : 'an error'}`,
        );
      };
      const call = (resolve) => {
        tell(`${name} asks for ${id || 'nobody'}`);
        getProfile(id, (error, profile) => resolve(judge(error, profile)));
        hasReturned = true;
      };
      start(
        `${name}'s call`,
        () => new Promise(call),
        ({ failed }) => must(!failed, RESULT, 'getProfile() throws'),
      );
    }

    async function askInTurn(ids) {
      for (const [index, id] of ids.entries()) {
        const most = found.has(id) ? lookups : Infinity;
        ask('ABCD'[index], id);
        await settle(ONCE);
        must(
          lookups <= most,
          'a profile that was found is not looked up again',
          `${id}'s is looked up again`,
        );
      }
    }
    return { ask, askInTurn };
  }

  check('a profile is asked for twice, then another, then the first', () =>
    setUp(false).askInTurn(['ann', 'ann', 'bob', 'ann']),
  );
  check('the id is missing', () => setUp(false).askInTurn(['']));
  check('two are asked for by turns, and a lookup may fail', () =>
    setUp(true).askInTurn(['ann', 'bob', 'ann', 'bob']),
  );

  check('three calls overlap, and a lookup may fail', async () => {
    const { ask } = setUp(true);
    ask('A', 'ann');
    ask('B', 'ann');
    ask('C', 'bob');
    await settle(ONCE);
  });
};
