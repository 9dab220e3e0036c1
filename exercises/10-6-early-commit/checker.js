const QUIET = 'a transaction does not end while an insert is under way';
const WHOLE = 'it commits only if every order is in, and else rolls back';
const TOLD = 'the caller hears how it went, once it is over';

module.exports = ({ check, exported, service, start, settle, tell, must }) => {
  async function importOrders(mayFail) {
    const inserted = new Set();
    let running = 0;
    let failures = 0;
    let ending;
    let isOver = false;

    function end(how) {
      tell(`it ${how}`);
      must(running === 0, QUIET, `it ${how} with ${running} still running`);
      must(!ending, WHOLE, 'it ends the transaction twice');
      must(
        how === 'commits' ? inserted.size === 3 : failures > 0,
        WHOLE,
        `it ${how} with ${inserted.size} of the 3 orders in`,
      );
      ending = how;
      return service(() => void (isOver = true));
    }

    function insert(order) {
      tell(`insert ${order} begins`);
      must(!ending, QUIET, 'an insert comes after the end');
      running++;
      return service(
        () => {
          tell(`insert ${order} ends`);
          running--;
          inserted.add(order);
        },
        mayFail && `insert ${order} fails`,
        () => {
          running--;
          failures++;
        },
      );
    }

    const db = {
      insert,
      commit: () => end('commits'),
      rollback: () => end('rolls back'),
    };
    start(
      'the import',
      () => exported('importOrders')([1, 2, 3], db),
      ({ error }) => {
        must(isOver, TOLD, 'it finishes before the transaction has ended');
        must(
          failures > 0 ? error?.message?.endsWith('fails') : !error,
          TOLD,
          failures > 0
            ? "it does not reject with the insert's error"
            : 'it rejects',
        );
      },
    );
    await settle();
  }

  check('three orders are imported', () => importOrders(false));
  check('any insert may fail', () => importOrders(true));
};
