// Returns the search box's listener. search(text) promises its results.

/* Why: replies come in any order, so each must ask whether it is still wanted.
   The local holds what was true before the await, and the shared counter what
   is true after it. A number tells apart two requests for the same text. An old
   failure is as stale as an old result. */
function createSearch(search, page) {
  // BEGIN input
  let latest = 0;

  return async function onInput(text) {
    const mine = ++latest;

    try {
      const results = await search(text);
      if (mine === latest) page.showResults(results);
    } catch (error) {
      if (mine === latest) page.showError(error);
    }
  };
  // END
}

module.exports = { createSearch };
