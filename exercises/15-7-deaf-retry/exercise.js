const { setTimeout: sleep } = require('node:timers/promises');

// Calls attempt(signal), which returns a promise, until it succeeds.

async function retry(attempt, { attempts, delayMs, signal }) {
  for (let made = 1; ; made++) {
    try {
      return await attempt(signal);
    } catch (error) {
      if (made === attempts) throw error;
    }
    await sleep(delayMs);
  }
}

module.exports = { retry };
