const LIMIT = 'no more than max jobs run at once';
const BUSY = 'no job waits while a slot is free';
const FAIR = 'jobs that arrive together begin in order';
const RESULT = "each caller gets its own job's result or error";

module.exports = (rig) => {
  const { check, exported, service, justAfter } = rig;
  const { start, settle, tell, must } = rig;

  function setUp(max, order) {
    const limit = exported('createLimiter')(max);
    let running = 0;
    let begun = 0;

    function submit(name, { mayFail, throws, hangs, next } = {}) {
      let outcome;
      const end = (how) => {
        running--;
        outcome = how;
      };
      const job = () => {
        tell(`${name} ${throws ? 'throws' : 'begins'}`);
        must(++running <= max, LIMIT, `${running} are running`);
        if (order) must(order[begun++] === name, FAIR, `${name} jumps ahead`);
        if (throws) {
          end('fails');
          throw new Error(`${name} fails`);
        }
        if (hangs) return new Promise(() => {});
        const result = service(
          () => {
            tell(`${name} ends`);
            end('ends');
            return `${name} ends`;
          },
          mayFail && `${name} fails`,
          () => end('fails'),
        );
        if (next) justAfter(result, () => arrive(next));
        return result;
      };
      const judge = ({ failed, value, error }) =>
        must(
          Boolean(failed) === (outcome === 'fails') &&
            (failed ? error?.message : value) === `${name} ${outcome}`,
          RESULT,
          `${name}'s caller gets something else`,
        );

      if (hangs) limit(job);
      else start(name, () => limit(job), judge);
    }

    function arrive(name) {
      tell(`just then ${name} arrives`);
      submit(name);
    }
    return submit;
  }

  check('one slot; the first of two jobs may fail', async () => {
    const submit = setUp(1);
    submit('A', { mayFail: true });
    submit('B');
    await settle(BUSY);
  });

  check('two slots; any of four jobs may fail', async () => {
    const submit = setUp(2, 'ABCD');
    for (const name of ['A', 'B', 'C', 'D']) submit(name, { mayFail: true });
    await settle(BUSY);
  });

  check('two slots; one job hangs, and one throws', async () => {
    const submit = setUp(2);
    submit('A', { hangs: true });
    submit('B', { throws: true });
    await settle(BUSY);
    submit('C');
    await settle(BUSY);
  });

  check('one slot; a job arrives just as another ends', async () => {
    const submit = setUp(1);
    submit('A', { next: 'C' });
    submit('B');
    await settle(BUSY);
  });

  check('one slot; a job arrives just as the last ends', async () => {
    setUp(1)('A', { next: 'B' });
    await settle(BUSY);
  });
};
