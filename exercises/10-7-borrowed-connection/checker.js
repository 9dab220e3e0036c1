const BACK = 'a connection goes back once, when the work is over';
const RESULT = 'the caller gets what the work gave, or the error';

module.exports = ({ check, exported, service, start, settle, tell, must }) => {
  async function lend({ mayFail, throws, returns }) {
    const connection = {};
    let isLent = false;
    let isBusy = false;
    let failure;
    const failsWith = (message) => () => {
      isBusy = false;
      failure = message;
    };
    const pool = {
      acquire: () =>
        service(
          () => {
            tell('the pool lends a connection');
            isLent = true;
            return connection;
          },
          mayFail && 'the pool has no connection',
          failsWith('the pool has no connection'),
        ),
      release(given) {
        tell('the connection is released');
        must(
          isLent && given === connection,
          BACK,
          'it releases one that it does not hold',
        );
        must(!isBusy, BACK, 'it is released while the query is running');
        isLent = false;
      },
    };
    const work = (given) => {
      must(isLent && given === connection, BACK, 'the work has no connection');
      if (throws) {
        tell('the work throws');
        failure = 'a bad query';
        throw new Error(failure);
      }
      tell(returns ? 'the work returns its rows' : 'a query begins');
      if (returns) return 'rows';
      isBusy = true;
      return service(
        () => {
          tell('the query ends');
          isBusy = false;
          return 'rows';
        },
        mayFail && 'the query fails',
        failsWith('the query fails'),
      );
    };
    const task = start('the call', () =>
      exported('withConnection')(pool, work),
    );

    await settle();
    must(!isLent, BACK, 'the connection is never released');
    must(
      failure ? task.error?.message === failure : task.value === 'rows',
      RESULT,
      failure ? 'the error is lost' : 'the rows are lost',
    );
  }

  check('one query is made', () => lend({}));
  check('the pool or the query may fail', () => lend({ mayFail: true }));
  check('the work throws at once', () => lend({ throws: true }));
  check('the work returns no promise', () => lend({ returns: true }));
};
