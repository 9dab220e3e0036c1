const { AsyncLocalStorage } = require('node:async_hooks');

const OWN = 'a job sees the store that was current when it was enqueued';
const TURNS = 'jobs run one at a time, in order';
const RESULT = "each caller gets its own job's result or error";

module.exports = (rig) => {
  const { check, exported, anytime, service, start, settle, tell, must } = rig;

  function setUp(mayFail) {
    const context = new AsyncLocalStorage();
    const getStore = context.getStore.bind(context);
    const run = context.run.bind(context);
    const enqueue = exported('createQueue')(context);
    const unfinished = [];

    return function submit(name, store) {
      let outcome;
      const end = (how) => {
        unfinished.shift();
        return (outcome = `${name}'s job ${how}`);
      };
      const job = () => {
        const seen = getStore();
        tell(`${name}'s job begins`);
        must(unfinished[0] === name, TURNS, `${unfinished[0]}'s has not ended`);
        must(seen === store, OWN, `${name}'s job sees ${seen ?? 'no store'}`);
        return service(
          () => {
            tell(end('ends'));
            return outcome;
          },
          mayFail && `${name}'s job fails`,
          () => end('fails'),
        );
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
};
