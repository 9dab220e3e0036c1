// Runs jobs one at a time. `context` is the application's AsyncLocalStorage.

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
      waiting.push({ job, resolve, reject });
      if (!isBusy) work();
    });
  };
}

module.exports = { createQueue };
