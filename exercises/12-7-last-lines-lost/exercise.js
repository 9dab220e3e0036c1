// Sends lines to sink.write(lines) in batches. That returns a promise.

function createLog(sink, onError) {
  const waiting = [];
  let isFlushing = false;

  async function flush() {
    if (isFlushing) return;
    isFlushing = true;
    while (waiting.length > 0) {
      await sink.write(waiting.splice(0)).catch(onError);
    }
    isFlushing = false;
  }

  return {
    add(line) {
      waiting.push(line);
      flush();
    },
    close: () => flush(),
  };
}

module.exports = { createLog };
