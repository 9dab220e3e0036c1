const CLOSE = 'close() fulfils only when every line has been written';
const ORDER = 'lines go out in order, once each, one write at a time';
const HEARS = 'onError hears the error of each failed write, once';

module.exports = (rig) => {
  const { check, exported, anytime, service, justAfter } = rig;
  const { start, settle, tell, must } = rig;

  function setUp({ mayFail, asFirstEnds }) {
    const unwritten = [];
    const unreported = [];
    let added = 0;
    let sent = 0;
    let isWriting = false;

    function write(lines) {
      const { length } = lines;
      const name = `the write of ${lines.join(' and ') || 'nothing'}`;
      const end = () => {
        isWriting = false;
        unwritten.splice(0, length);
      };
      tell(`${name} begins`);
      must(!isWriting, ORDER, 'two writes are under way');
      for (const line of lines)
        must(line === `line ${++sent}`, ORDER, `${line} is out of place`);
      isWriting = true;
      const written = service(
        () => {
          tell(`${name} ends`);
          end();
        },
        mayFail && `${name} fails`,
        () => {
          unreported.push(`${name} fails`);
          end();
        },
      );
      if (asFirstEnds && lines[0] === 'line 1') justAfter(written, asFirstEnds);
      return written;
    }

    const log = exported('createLog')({ write }, (error) =>
      must(
        unreported.length > 0 && error?.message === unreported.shift(),
        HEARS,
        'it is given something else',
      ),
    );
    const mustBeWritten = (rule, fate) =>
      must(
        unwritten.length === 0,
        rule,
        `${unwritten.join(' and ')} ${unwritten.length > 1 ? 'are' : 'is'} ${fate}`,
      );

    function add(when = '') {
      const line = `line ${++added}`;
      tell(`${when}${line} is added`);
      unwritten.push(line);
      log.add(line);
    }

    function close() {
      tell('close() is called');
      start(
        'close()',
        () => log.close(),
        ({ failed }) => {
          tell('the process exits');
          must(!failed, CLOSE, 'close() rejects');
          mustBeWritten(CLOSE, 'lost');
        },
      );
    }

    async function rest() {
      await settle();
      mustBeWritten('lines go out without waiting for close()', 'left waiting');
      must(unreported.length === 0, HEARS, 'it misses one');
    }
    return { add, close, rest };
  }

  function logAndClose(mayFail) {
    const { add, close, rest } = setUp({ mayFail });
    const inTurn = ([first, ...others]) =>
      anytime(() => {
        first();
        if (others.length > 0) inTurn(others);
      });

    inTurn([add, add, add, close]);
    return rest();
  }

  function addAsWriteEnds(closes) {
    const asFirstEnds = () => {
      add('just then ');
      if (closes) close();
    };
    const { add, close, rest } = setUp({ asFirstEnds });
    add();
    return rest();
  }

  check('three lines, then close(), at any pace', () => logAndClose(false));
  check('the same, but any write may fail', () => logAndClose(true));
  check('a line is added just as a write ends', () => addAsWriteEnds(false));
  check('the same, and close() follows at once', () => addAsWriteEnds(true));

  check('the log is idle before it is closed', async () => {
    const { add, close, rest } = setUp({});
    add();
    await rest();
    close();
    await rest();
  });

  check("the log is empty, and another log's write hangs", async () => {
    const write = () => new Promise(() => {});
    tell("another log's write hangs");
    exported('createLog')({ write }, () => {}).add('a line');
    setUp({}).close();
    await settle('two logs share nothing');
  });
};
