const ALONE = 'two syncs are never under way at once';
const GOES_ON = 'a failure goes to onError, and the syncs carry on';

module.exports = (rig) => {
  const { check, exported, anytime, service, settle, tell, must } = rig;

  async function syncThrice({ mayFail, mayStop }) {
    let begun = 0;
    let unreported = 0;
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
          unreported++;
        },
      );
    }

    function stopOnce() {
      if (isStopped) return;
      tell('stop() is called');
      isStopped = true;
      stop();
    }

    const stop = exported('startSyncing')(sync, 1000, () => unreported--);
    if (mayStop) anytime(stopOnce);
    await settle();
    must(isStopped, GOES_ON, `sync ${begun + 1} never begins`);
    must(unreported === 0, GOES_ON, 'onError does not hear each failure once');
  }

  check('a sync may take any time', () => syncThrice({}));
  check('any sync may fail', () => syncThrice({ mayFail: true }));
  check('stop() comes at any time', () => syncThrice({ mayStop: true }));
};
