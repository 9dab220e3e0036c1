// limit(job) runs job() when fewer than `max` others are running.

/* Why: a rejection leaves an async function at its await, so whatever must
   always happen belongs in a finally. There is a second gap. A waiter resumes a
   microtask after it is woken, and a newcomer could take the slot first. So the
   slot is handed straight over, and the count falls only if nobody wants it. */
function createLimiter(max) {
  const waiting = [];
  let running = 0;

  return async function limit(job) {
    // BEGIN limit
    if (running < max) {
      running++;
    } else {
      await new Promise((wake) => waiting.push(wake));
    }
    try {
      return await job();
    } finally {
      if (waiting.length > 0) waiting.shift()();
      else running--;
    }
    // END
  };
}

module.exports = { createLimiter };
