const LATER = 'a callback never runs before its call has returned';
const ONCE = 'a callback runs exactly once';
const RESULT = 'the callback gets the profile, or else the error';

module.exports = ({ check, exported, anytime, start, settle, tell, must }) => {
  function setUp(mayFail) {
    const db = { lookups: 0, failed: false };

    function find(id, callback) {
      const fail = () => {
        tell('the lookup fails');
        db.failed = true;
        callback(new Error('the database is down'));
      };
      db.lookups++;
      anytime(
        () => {
          tell(`the lookup finds ${id || 'nobody'}`);
          callback(null, { name: id });
        },
        mayFail && !db.failed ? fail : undefined,
      );
    }
    const getProfile = exported('createProfiles')({ find });

    async function ask(name, id) {
      let hasReturned = false;
      let calls = 0;
      const call = (resolve) => {
        tell(`${name} asks for ${id || 'nobody'}`);
        getProfile(id, (error, profile) => {
          tell(`${name}'s callback runs`);
          must(hasReturned, LATER, 'it runs before getProfile() has returned');
          must(++calls === 1, ONCE, 'it runs twice');
          resolve({ error, profile });
        });
        hasReturned = true;
      };
      const task = start(name, () => new Promise(call));
      await settle(ONCE);
      must(!task.failed, RESULT, 'getProfile() throws');
      return task.value;
    }
    return { db, ask };
  }

  const found = ({ error, profile }) => !error && profile?.name === 'ann';

  check('a profile is asked for twice, and then another', async () => {
    const { db, ask } = setUp(false);
    must(found(await ask('A', 'ann')), RESULT, 'A does not get the profile');
    must(found(await ask('B', 'ann')), RESULT, 'B does not get the profile');
    must(
      db.lookups === 1,
      'a profile that was found is not looked up again',
      `there are ${db.lookups} lookups`,
    );
    const { profile } = await ask('C', 'bob');
    must(profile?.name === 'bob', RESULT, "C does not get Bob's");
  });

  check('the id is missing', async () => {
    const { error } = await setUp(false).ask('A', '');
    must(error instanceof Error, RESULT, 'A gets no error');
  });

  check('a lookup may fail, and is asked for again', async () => {
    const { db, ask } = setUp(true);
    const { error } = await ask('A', 'ann');
    must(Boolean(error) === db.failed, RESULT, 'A gets the wrong one');
    must(
      found(await ask('B', 'ann')),
      'a failure is not remembered',
      'B does not get the profile',
    );
  });
};
