const BACK = 'a connection goes back once, when the work is over';
const RESULT = 'the caller gets what the work gave, or the error';

module.exports = ({ check, exported, service, start, settle, tell, must }) => {
  async function lend(mayFail, throws) {
    const connection = {};
    let isLent = false;
    let isBusy = false;
    let hasFailed = false;
    const noteFailure = () => {
      isBusy = false;
      hasFailed = true;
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
          noteFailure,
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
      tell(throws ? 'the work throws' : 'a query begins');
      if (throws) {
        noteFailure();
        throw new Error('a bad query');
      }
      isBusy = true;
      return service(
        () => {
          tell('the query ends');
          isBusy = false;
          return 'rows';
        },
        mayFail && 'the query fails',
        noteFailure,
      );
    };
    const task = start('the call', () =>
      exported('withConnection')(pool, work),
    );

    await settle();
    must(!isLent, BACK, 'it is never released');
    must(
      hasFailed ? task.failed : task.value === 'rows',
      RESULT,
      hasFailed ? 'the error is lost' : 'the rows are lost',
    );
  }

  check('one query is made', () => lend(false, false));
  check('the pool or the query may fail', () => lend(true, false));
  check('the work throws at once', () => lend(false, true));
};
