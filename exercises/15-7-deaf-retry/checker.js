const STOPS = 'no attempt begins after an abort';
const PROMPT =
  'an abort rejects with an AbortError, without sitting out a delay';
const TRIES = 'it makes up to three attempts, delayMs apart';
const RESULT = 'it gives the first result, or the last error';

module.exports = (rig) => {
  const { check, exported, anytime, service, start, settle, tell, must } = rig;

  async function pay(arrangeAbort) {
    const controller = new AbortController();
    const { signal } = controller;
    let made = 0;
    let failures = 0;
    let isPaid = false;
    let isAborted = false;
    let lastNews = Date.now();

    function attempt() {
      const name = `attempt ${++made}`;
      tell(`${name} begins`);
      must(!isAborted, STOPS, 'the customer may be charged');
      must(
        made <= 3 && made === failures + 1,
        TRIES,
        `${name} is one too many`,
      );
      must(
        made === 1 || Date.now() - lastNews >= 1000,
        TRIES,
        `${name} is early`,
      );
      return service(
        () => {
          tell(`${name} succeeds`);
          isPaid = true;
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
      if (!failed) {
        must(
          isPaid && value === 'a receipt',
          RESULT,
          'it fulfils with no receipt',
        );
      } else if (isAborted && failures < 3) {
        tell('retry() rejects');
        must(error?.name === 'AbortError', PROMPT, 'that is another error');
        must(
          Date.now() - lastNews < 100,
          PROMPT,
          'it waits for the delay to end',
        );
      } else {
        must(
          isAborted || error?.message === 'attempt 3 fails',
          RESULT,
          'it rejects with something else',
        );
      }
    }

    arrangeAbort(() => {
      tell('the customer cancels');
      lastNews = Date.now();
      isAborted = true;
      controller.abort();
    });
    const options = { attempts: 3, delayMs: 1000, signal };
    start('retry()', () => exported('retry')(attempt, options), judge);
    await settle();
  }

  check('any attempt may fail', () => pay(() => {}));
  check('the customer cancels at any time', () => pay(anytime));
  check('the signal is already aborted', () => pay((abort) => abort()));
};
