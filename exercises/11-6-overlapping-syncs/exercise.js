// Calls sync(), which returns a promise, again and again. Returns stop().

function startSyncing(sync, everyMs, onError) {
  const timer = setInterval(async () => {
    try {
      await sync();
    } catch (error) {
      onError(error);
    }
  }, everyMs);

  return function stop() {
    clearInterval(timer);
  };
}

module.exports = { startSyncing };
