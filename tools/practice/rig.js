/**
 * @file Plays one order of one of an incident's checks. The same text runs on
 * explain's evaluator, for grading, and on Node, to prove that they agree.
 *
 * Each turn of the loop makes one move: an event comes, a service answers or
 * fails, or the answer's own timers and immediates are left to run. The host
 * chooses the move, and so can try them all.
 */

/**
 * @typedef {object} Host
 * @property {number} check Which check to play, from 0.
 * @property {(count: number, scenario: string) => void} begin
 * @property {() => Record<string, any>} load Runs the answer, for its exports.
 * @property {(count: number) => number} choose
 * @property {(line: string) => void} tell
 * @property {() => number} delay The ms until a timer or immediate, or -1.
 * @property {() => number} timersLeft How many keep the process alive.
 * @property {(ms: number) => void} block
 * @property {() => number} turn It changes whenever the loop polls.
 * @property {(rule: string, problem: string, threw?: boolean) => void} finish
 */

/** @typedef {{name: string, done: boolean, value?: any, error?: any, failed?: boolean}} Task */
/** @typedef {{happen: () => void, fail?: () => void}} Awaited */

const MOST_FAILURES = 3;
// Past this, the oldest event always comes next, so that none waits for ever.
const MOST_FREE_MOVES = 24;
const MOST_MOVES = 400;
// An answer may poll. If nothing comes of this many turns, we stop waiting.
const PATIENCE = 40;
const LAST_PATIENCE = 3000;
const INSTANT_LAPS = 10;
// Enough for a few layers of async functions to hear of a promise.
const MOST_ROUNDS = 8;

const ENDS = 'every call comes to an end';
const HANDLES = 'no error is left unhandled';
const RUNS = 'the code runs';

/**
 * @param {Host} host
 * @param {(rig: object) => void} checker
 */
module.exports = (host, checker) => {
  const nextTurn = setImmediate;
  /** @type {{scenario: string, run: () => Promise<void>}[]} */
  const checks = [];
  /** @type {Awaited[]} */
  const awaited = [];
  /** @type {Task[]} */
  const tasks = [];
  /** @type {((value?: undefined) => void) | undefined} */
  let onSettled;
  /** @type {Record<string, any> | undefined} */
  let answer;
  let ruleOfEnding = ENDS;
  let moves = 0;
  let failures = 0;
  let laps = 0; // Turns that have been waited since anything happened.
  let untoldMs = 0;
  let isSleeping = false;

  function noteProgress() {
    laps = 0;
    isSleeping = false;
  }

  /** @param {string} line */
  function tell(line) {
    if (untoldMs > 0) host.tell(`${untoldMs} ms pass`);
    untoldMs = 0;
    noteProgress();
    host.tell(line);
  }

  /** @type {(holds: boolean, rule: string, problem: string) => void} */
  function must(holds, rule, problem) {
    if (!holds) host.finish(rule, problem);
  }

  /** @param {unknown} error */
  function describe(error) {
    return error instanceof Error
      ? `${error.name}: ${error.message}`
      : 'something that is no Error';
  }

  /** @param {string} name */
  function exported(name) {
    answer ??= host.load();
    must(
      typeof answer?.[name] === 'function',
      RUNS,
      `module.exports has no function called ${name}`,
    );
    return answer[name];
  }

  /** @type {(happen: () => void, fail?: () => void) => void} */
  function anytime(happen, fail) {
    noteProgress();
    awaited.push({ happen, fail });
  }

  /** @type {(reply: () => any, failure?: string | false, failed?: () => void) => Promise<any>} */
  function service(reply, failure, failed) {
    return new Promise((resolve, reject) => {
      const fail = () => {
        tell(`${failure}`);
        failed?.();
        reject(new Error(`${failure}`));
      };
      anytime(() => resolve(reply()), failure ? fail : undefined);
    });
  }

  /** @type {(promise: Promise<unknown>, happen: () => void) => Promise<void>} */
  async function justAfter(promise, happen) {
    await promise;
    for (let left = host.choose(MOST_ROUNDS); left > 0; left--) await null;
    happen();
  }

  /** @type {(name: string, action: () => any, ended?: (task: Task) => void) => Task} */
  function start(name, action, ended) {
    /** @type {Task} */
    const task = { name, done: false };
    const end = () => {
      const { error } = task;
      if (error instanceof TypeError || error instanceof ReferenceError)
        host.finish(RUNS, `${name} throws ${describe(error)}`, true);
      task.done = true;
      noteProgress();
      ended?.(task);
    };
    tasks.push(task);
    (async () => {
      try {
        task.value = await action();
      } catch (error) {
        task.failed = true;
        task.error = error;
      }
      end();
    })();
    return task;
  }

  function settle(rule = ENDS) {
    ruleOfEnding = rule;
    return new Promise((resolve) => (onSettled = resolve));
  }

  /** @param {number} delay */
  function wait(delay) {
    laps++;
    isSleeping ||= delay > 0;
    untoldMs += delay;
    // Even a loop that only spins takes time, and so its timers come due.
    host.block(delay === 0 && laps > INSTANT_LAPS ? 1 : delay);
  }

  /** Lists what can happen next, with the successes first. */
  function eventMoves() {
    /** @type {(event: Awaited, action: () => void) => () => void} */
    const moveOf = (event, action) => () => {
      must(++moves <= MOST_MOVES, ENDS, 'it goes on calling for ever');
      awaited.splice(awaited.indexOf(event), 1);
      noteProgress();
      failures += action === event.fail ? 1 : 0;
      action();
    };
    const list = awaited.map((event) => moveOf(event, event.happen));
    for (const event of failures < MOST_FAILURES ? awaited : [])
      if (event.fail) list.push(moveOf(event, event.fail));
    return list;
  }

  function endWaiting() {
    const stuck = tasks.find(({ done }) => !done);
    must(!stuck, ruleOfEnding, `${stuck?.name} never finishes`);
    noteProgress();
    onSettled?.();
  }

  function move() {
    const delay = host.delay();
    const isLastHope = awaited.length === 0 && tasks.some(({ done }) => !done);
    const canWait =
      delay >= 0 && laps < (isLastHope ? LAST_PATIENCE : PATIENCE);
    const isMidWait = canWait && laps > 0 && (isSleeping || delay === 0);
    const list = isMidWait ? [] : eventMoves();

    if (canWait) list.push(() => wait(delay));
    if (list.length === 0) endWaiting();
    else list[host.choose(moves < MOST_FREE_MOVES ? list.length : 1)]();
    nextTurn(move);
  }

  /** @type {(listeners: unknown[], what: string) => string} */
  const tellUnhandled = (listeners, what) =>
    listeners.every((one) => one === onRejection || one === onThrow)
      ? `the process ends: nothing ${what}`
      : `only a listener on the process ${what}, and that would hide every other bug too`;
  /** @param {unknown} error */
  const onRejection = (error) =>
    host.finish(
      HANDLES,
      tellUnhandled(
        [
          ...process.listeners('unhandledRejection'),
          ...process.listeners('uncaughtException'),
        ],
        `handles the rejection (${describe(error)})`,
      ),
    );
  /** @param {unknown} error */
  const onThrow = (error) =>
    host.finish(
      HANDLES,
      tellUnhandled(
        process.listeners('uncaughtException'),
        `catches ${describe(error)}`,
      ),
      true,
    );

  async function play() {
    try {
      await checks[host.check].run();
    } catch (error) {
      host.finish(RUNS, `it throws ${describe(error)}`, true);
    }
    must(
      process.listeners('unhandledRejection').includes(onRejection) &&
        process.listeners('uncaughtException').includes(onThrow),
      HANDLES,
      'it takes listeners off the process, which only hides the errors',
    );
    host.finish('', '');
  }

  checker({
    /** @type {(scenario: string, run: () => Promise<void>) => void} */
    check: (scenario, run) => void checks.push({ scenario, run }),
    settle,
    block: host.block,
    turn: host.turn,
    timersLeft: host.timersLeft,
    choose: host.choose,
    exported,
    anytime,
    service,
    justAfter,
    start,
    tell,
    must,
  });
  host.begin(checks.length, checks[host.check].scenario);
  process.on('unhandledRejection', onRejection);
  process.on('uncaughtException', onThrow);
  nextTurn(move);
  play();
};
