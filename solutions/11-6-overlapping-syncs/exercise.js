// Calls sync(), which returns a promise, again and again. Returns stop().

/* Why: an interval waits for its callback to return, and an async callback
   returns at its first await. So the beats go on, however many are unfinished.
   Setting the next timeout only when a sync has ended makes overlap impossible.
   But then there is no timer to clear during a sync, hence the flag. */
function startSyncing(sync, everyMs, onError) {
  // BEGIN repeat
  let isStopped = false;
  let timer = setTimeout(beat, everyMs);

  async function beat() {
    try {
      await sync();
    } catch (error) {
      onError(error);
    }
    if (!isStopped) timer = setTimeout(beat, everyMs);
  }

  return function stop() {
    isStopped = true;
    clearTimeout(timer);
  };
  // END
}

module.exports = { startSyncing };
