const { AsyncLocalStorage } = require('node:async_hooks');

const OWN = 'a job sees the store that was current when it was enqueued';
const TURNS = 'jobs run one at a time, in order';
const RESULT = "each caller gets its own job's result or error";

module.exports = (rig) => {
  const { check, exported, anytime, service, justAfter } = rig;
  const { start, settle, tell, must } = rig;

  function setUp(mayFail) {
    const context = new AsyncLocalStorage();
    const getStore = context.getStore.bind(context);
    const run = context.run.bind(context);
    const enqueue = exported('createQueue')(context);
    const unfinished = [];

    return function submit(name, store, { throws, asItEnds } = {}) {
      let outcome;
      const end = (how) => {
        unfinished.shift();
        return (outcome = `${name}'s job ${how}`);
      };
      const job = () => {
        const seen = getStore();
        tell(`${name}'s job begins`);
        must(unfinished[0] === name, TURNS, `${unfinished[0]}'s is not over`);
        must(seen === store, OWN, `${name}'s job sees ${seen ?? 'no store'}`);
        if (throws) {
          tell(end('throws'));
          throw new Error(outcome);
        }
        const result = service(
          () => {
            tell(end('ends'));
            return outcome;
          },
          mayFail && `${name}'s job fails`,
          () => end('fails'),
        );
        if (asItEnds) justAfter(result, asItEnds);
        return result;
      };
      const judge = ({ failed, value, error }) =>
        must(
          failed ? error?.message === outcome : value === `${name}'s job ends`,
          RESULT,
          `${name} gets something else`,
        );

      tell(`${name} enqueues`);
      unfinished.push(name);
      start(
        name,
        () => (store ? run(store, enqueue, job) : enqueue(job)),
        judge,
      );
    };
  }

  async function threeRequests(mayFail) {
    const submit = setUp(mayFail);
    submit('A', 'A');
    anytime(() => {
      submit('B', 'B');
      anytime(() => submit('C', 'C'));
    });
    await settle();
  }

  check('three requests enqueue, at any time', () => threeRequests(false));
  check('the same, but any job may fail', () => threeRequests(true));

  check('a job is enqueued outside any request', async () => {
    const submit = setUp(false);
    submit('A', 'A');
    anytime(() => submit('the cleaner', undefined));
    await settle();
  });

  check('a job throws', async () => {
    const submit = setUp(false);
    submit('A', 'A');
    submit('B', 'B', { throws: true });
    submit('C', 'C');
    await settle();
  });

  check('a job is enqueued just as another ends', async () => {
    const submit = setUp(false);
    submit('A', 'A', { asItEnds: () => submit('B', 'B') });
    await settle();
  });
};
