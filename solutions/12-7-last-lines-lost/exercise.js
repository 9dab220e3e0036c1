// Sends lines to sink.write(lines) in batches. That returns a promise.

/* Why: "someone else is doing it" is not "it is done". A flag can only say the
   first, and process.exit() waits for nobody. So we keep the promise of the
   work itself, and every caller waits for that one. It is cleared straight
   after the last test of the list, so no line can slip in between. */
function createLog(sink, onError) {
  const waiting = [];
  // BEGIN flush
  let flushing = null;

  async function writeAll() {
    do {
      await sink.write(waiting.splice(0)).catch(onError);
    } while (waiting.length > 0);
    flushing = null;
  }

  async function flush() {
    if (waiting.length > 0) flushing ??= writeAll();
    await flushing;
  }
  // END

  return {
    add(line) {
      waiting.push(line);
      flush();
    },
    close: () => flush(),
  };
}

module.exports = { createLog };
