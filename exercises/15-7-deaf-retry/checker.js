const STOPS = 'no attempt begins after an abort';
const PROMPT =
  'an abort rejects with an AbortError, without sitting out a delay';
const TRIES = 'it makes as many attempts as it may, delayMs apart';
const RESULT = 'it gives the first result, or the last error, at once';
const SLACK_MS = 100;

module.exports = (rig) => {
  const { check, exported, anytime, service, start, settle, tell, must } = rig;

  async function pay(arrangeAbort, attempts = 3, delayMs = 1000) {
    const controller = new AbortController();
    const { signal } = controller;
    let made = 0;
    let failures = 0;
    let isPaid = false;
    let isAborted = false;
    let lastNews = Date.now();
    let handedOn;

    function attempt(given) {
      const name = `attempt ${++made}`;
      const late = Date.now() - lastNews - (made > 1 ? delayMs : 0);
      tell(`${name} begins`);
      must(!isAborted, STOPS, 'the customer may be charged');
      must(
        made <= attempts && made === failures + 1,
        TRIES,
        `${name} is one too many`,
      );
      must(late >= 0, TRIES, `${name} is early`);
      must(late < SLACK_MS, TRIES, `${name} is late`);
      handedOn = given;
      return service(
        () => {
          tell(`${name} succeeds`);
          isPaid = true;
          lastNews = Date.now();
          return 'a receipt';
        },
        `${name} fails`,
        () => {
          failures++;
          lastNews = Date.now();
        },
      );
    }

    function judge({ failed, value, error }) {
      const isPrompt = Date.now() - lastNews < SLACK_MS;

      tell(`retry() ${failed ? 'rejects' : 'fulfils'}`);
      if (!failed) {
        must(isPaid && value === 'a receipt', RESULT, 'there is no receipt');
      } else if (isAborted && failures < attempts) {
        must(error?.name === 'AbortError', PROMPT, 'that is another error');
        must(isPrompt, PROMPT, 'it waits for the delay to end');
      } else {
        must(
          isAborted || error?.message === `attempt ${attempts} fails`,
          RESULT,
          'it rejects with something else',
        );
      }
      must(isPrompt, RESULT, 'it sits out a delay with nothing left to try');
    }

    arrangeAbort(() => {
      tell('the customer cancels');
      lastNews = Date.now();
      isAborted = true;
      controller.abort();
      must(
        made === failures || isPaid || handedOn === signal || handedOn?.aborted,
        'each attempt is handed the signal',
        `attempt ${made} cannot hear of the abort`,
      );
    });
    const options = { attempts, delayMs, signal };
    start('retry()', () => exported('retry')(attempt, options), judge);
    await settle();
  }

  check('any of three attempts may fail', () => pay(() => {}));
  check('there are only two, 300 ms apart', () => pay(() => {}, 2, 300));
  check('the customer cancels at any time', () => pay(anytime));
  check('the signal is already aborted', () => pay((abort) => abort()));
};
