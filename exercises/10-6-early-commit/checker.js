const QUIET = 'a transaction does not end while an insert is under way';
const WHOLE = 'it commits only if every order is in, and else rolls back';
const TOLD = 'the caller hears how it went, once it is over';

module.exports = ({ check, exported, service, start, settle, tell, must }) => {
  async function importOrders(orders, mayFail) {
    const count = orders.length;
    const begun = new Set();
    const inserted = new Set();
    let running = 0;
    const failures = [];
    let ending;
    let isOver = false;

    function end(how) {
      tell(`the import ${how}`);
      must(running === 0, QUIET, `it ${how} with ${running} still running`);
      must(!ending, WHOLE, 'it ends the transaction twice');
      must(
        how === 'commits' ? inserted.size === count : failures.length > 0,
        WHOLE,
        `it ${how} with ${inserted.size} of the ${count} orders in`,
      );
      ending = how;
      return service(
        () => void (isOver = true),
        mayFail && how === 'commits' && 'the commit fails',
        () => {
          failures.push('the commit fails');
          isOver = true;
          ending = undefined; // A rollback now does no harm.
        },
      );
    }

    function insert(order) {
      tell(`insert ${order} begins`);
      must(!ending, QUIET, 'an insert comes after the end');
      must(!begun.has(order), WHOLE, `order ${order} is inserted twice`);
      begun.add(order);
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
          failures.push(`insert ${order} fails`);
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
      () => exported('importOrders')(orders, db),
      ({ failed, error }) => {
        must(isOver, TOLD, 'it finishes before the transaction has ended');
        must(
          failures.length > 0 ? failures.includes(error?.message) : !failed,
          TOLD,
          failures.length > 0
            ? 'it does not reject with that error'
            : 'it rejects',
        );
      },
    );
    await settle();
  }

  check('three orders are imported', () => importOrders([1, 2, 3], false));
  check('any insert, or the commit, may fail', () =>
    importOrders([1, 2, 3], true),
  );
  check('there are no orders', () => importOrders([], false));
};
