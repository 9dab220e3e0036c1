const FAIR = 'a reply that reached the machine in time is not called late';
const DUE =
  'with no reply it rejects after ms, within 10 ms of its first chance';
const SAME = 'until the deadline, it settles as the request does';

module.exports = (rig) => {
  const { check, exported, block, service, timersLeft } = rig;
  const { start, settle, tell, must } = rig;

  function call(request, judge) {
    const began = Date.now();
    tell('a query is sent');
    start(
      'the call',
      () => exported('withDeadline')(request, 100),
      (task) => {
        const isLate = task.error?.message === 'timed out';
        if (isLate) tell('the query is said to have timed out');
        judge({ ...task, isLate, took: Date.now() - began });
      },
    );
    return settle();
  }

  function stall() {
    tell('the report blocks the loop for 300 ms');
    block(300);
  }

  function mustLetGo() {
    must(
      timersLeft() === 0,
      'once it has settled, it does not keep the process alive',
      'its timer is still set',
    );
  }

  const timesOutAt =
    (ms) =>
    ({ isLate, took }) =>
      must(
        isLate && took >= ms && took <= ms + 10,
        DUE,
        isLate
          ? `that is too ${took < ms ? 'soon' : 'late'}`
          : 'it does not time out',
      );

  check('the reply comes during a stall', () => {
    const request = new Promise((resolve) => {
      setImmediate(() => {
        tell('the reply reaches the socket');
        stall();
        // This stands for the next poll: it is after the timers pass, and ahead
        // of any immediate that a timer queues.
        setImmediate(resolve, 'rows');
      });
    });
    return call(request, ({ value }) =>
      must(value === 'rows', FAIR, 'the reply is waiting, unread'),
    );
  });

  check('the query ends or fails, at any time', () => {
    let outcome;
    const request = service(
      () => {
        tell('the reply comes');
        return (outcome = 'rows');
      },
      'the query fails',
      () => (outcome = 'the query fails'),
    );
    return call(request, (task) => {
      if (outcome === undefined) timesOutAt(100)(task);
      else {
        const got = task.failed ? task.error?.message : task.value;
        must(got === outcome || task.took >= 100, SAME, 'it does not');
        setTimeout(mustLetGo, 10);
      }
    });
  });

  check('there is a stall, and no reply', () => {
    setImmediate(stall);
    return call(new Promise(() => {}), timesOutAt(300));
  });
};
