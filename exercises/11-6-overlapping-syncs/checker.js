const ALONE = 'two syncs are never under way at once';
const GOES_ON = 'a failure goes to onError, and the syncs carry on';

module.exports = (rig) => {
  const { check, exported, anytime, service, timersLeft } = rig;
  const { settle, tell, must } = rig;

  async function syncThrice({ mayFail, mayStop, rule = GOES_ON }) {
    let begun = 0;
    const unreported = [];
    let isRunning = false;
    let isStopped = false;
    let last = Date.now();

    function sync() {
      const name = `sync ${++begun}`;
      tell(`${name} begins`);
      must(!isStopped, 'none begins after stop()', `${name} does`);
      must(!isRunning, ALONE, `sync ${begun - 1} has not ended`);
      must(
        Date.now() - last >= 1000,
        'each sync begins at least everyMs after the last',
        `${name} is early`,
      );
      last = Date.now();
      isRunning = true;
      if (begun === 3) queueMicrotask(stopOnce);
      return service(
        () => {
          tell(`${name} ends`);
          isRunning = false;
        },
        mayFail && `${name} fails`,
        () => {
          isRunning = false;
          unreported.push(`${name} fails`);
        },
      );
    }

    function stopOnce() {
      if (isStopped) return;
      tell('stop() is called');
      isStopped = true;
      stop();
    }

    function onError(error) {
      must(
        unreported.length > 0 && error?.message === unreported.shift(),
        GOES_ON,
        'onError is given something else',
      );
    }

    const stop = exported('startSyncing')(sync, 1000, onError);
    if (mayStop) anytime(stopOnce);
    await settle();
    must(isStopped, rule, `sync ${begun + 1} never begins`);
    must(unreported.length === 0, GOES_ON, 'onError misses a failure');
    must(
      timersLeft() === 0,
      'after stop(), the process can end',
      'a timer keeps it alive for ever',
    );
  }

  check('a sync may take any time', () => syncThrice({}));
  check('any sync may fail', () => syncThrice({ mayFail: true }));
  check('stop() comes at any time', () => syncThrice({ mayStop: true }));

  check("another job's sync hangs", () => {
    const hang = () => {
      tell("another job's sync hangs, and that job is stopped");
      queueMicrotask(() => stopOther());
      return new Promise(() => {});
    };
    const stopOther = exported('startSyncing')(hang, 500, () => {});
    return syncThrice({ rule: 'two jobs share nothing' });
  });
};
