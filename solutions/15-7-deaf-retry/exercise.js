const { setTimeout: sleep } = require('node:timers/promises');

// Calls attempt(signal), which returns a promise, until it succeeds.

/* Why: a signal is a flag and an event, and stops only code that looks at one
   or listens for the other. The flag covers an abort that has already come. The
   sleep listens, so it clears its timer and rejects at once. Both are outside
   the try, or the abort would be retried like any other failure. */
async function retry(attempt, { attempts, delayMs, signal }) {
  // BEGIN loop
  for (let made = 1; ; made++) {
    signal.throwIfAborted();
    try {
      return await attempt(signal);
    } catch (error) {
      if (made === attempts) throw error;
    }
    await sleep(delayMs, undefined, { signal });
  }
  // END
}

module.exports = { retry };
