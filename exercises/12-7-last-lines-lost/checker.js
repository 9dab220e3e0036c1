const CLOSE = 'close() fulfils only when every line has been written';
const ORDER = 'lines go out in order, once each, one write at a time';

module.exports = (rig) => {
  const { check, exported, anytime, service, start, settle, tell, must } = rig;

  function setUp(mayFail) {
    const state = { added: 0, sent: 0, isWriting: false, unreported: 0 };
    const write = (lines) => {
      const name = `the write of ${lines.join(' and ') || 'nothing'}`;
      tell(`${name} begins`);
      must(!state.isWriting, ORDER, 'two writes are under way');
      for (const line of lines)
        must(line === `line ${++state.sent}`, ORDER, `${line} is out of place`);
      state.isWriting = true;
      return service(
        () => {
          tell('it ends');
          state.isWriting = false;
        },
        mayFail && 'it fails',
        () => {
          state.isWriting = false;
          state.unreported++;
        },
      );
    };
    const log = exported('createLog')({ write }, () => state.unreported--);
    const add = () => {
      tell(`line ${++state.added} is added`);
      log.add(`line ${state.added}`);
    };
    const close = () => {
      tell('close() is called');
      start(
        'close()',
        () => log.close(),
        ({ failed }) => {
          tell('the process exits');
          must(!failed, CLOSE, 'close() rejects');
          must(
            state.sent === state.added && !state.isWriting,
            CLOSE,
            `line ${state.added} is lost`,
          );
        },
      );
    };
    return { state, add, close };
  }

  async function logAndClose(mayFail) {
    const { state, add, close } = setUp(mayFail);
    const inTurn = ([first, ...rest]) =>
      anytime(() => {
        first();
        if (rest.length > 0) inTurn(rest);
      });

    inTurn([add, add, add, close]);
    await settle();
    must(
      state.unreported === 0,
      'onError hears of each failed write, once',
      'it does not',
    );
  }

  check('three lines, then close(), at any pace', () => logAndClose(false));
  check('the same, but any write may fail', () => logAndClose(true));

  check('the log is idle before it is closed', async () => {
    const { state, add, close } = setUp(false);
    add();
    await settle();
    must(
      state.sent === 1,
      'lines go out without waiting for close()',
      'line 1 is never written',
    );
    close();
    await settle();
  });
};
