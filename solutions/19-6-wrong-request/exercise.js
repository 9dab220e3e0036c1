// Runs jobs one at a time. `context` is the application's AsyncLocalStorage.

/* Why: a context follows a callback only through queues that know to carry it.
   An array does not, so each job ran in the context of the loop that took it
   out, which belonged to whoever found the queue idle. We save the store when
   the job goes in, and restore it when the job comes out, even if it is
   undefined. AsyncResource.bind(job) does the same for every storage at once. */
function createQueue(context) {
  const waiting = [];
  let isBusy = false;

  async function work() {
    isBusy = true;
    while (waiting.length > 0) {
      const { job, resolve, reject } = waiting.shift();

      try {
        resolve(await job());
      } catch (error) {
        reject(error);
      }
    }
    isBusy = false;
  }

  return function enqueue(job) {
    return new Promise((resolve, reject) => {
      // BEGIN join
      const store = context.getStore();

      waiting.push({ job: () => context.run(store, job), resolve, reject });
      // END
      if (!isBusy) work();
    });
  };
}

module.exports = { createQueue };
