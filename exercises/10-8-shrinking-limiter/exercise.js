// limit(job) runs job() when fewer than `max` others are running.

function createLimiter(max) {
  const waiting = [];
  let running = 0;

  return async function limit(job) {
    if (running >= max) {
      await new Promise((wake) => waiting.push(wake));
    }
    running++;
    const result = await job();
    running--;
    waiting.shift()?.();
    return result;
  };
}

module.exports = { createLimiter };
