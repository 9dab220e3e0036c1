// Returns the search box's listener. search(text) promises its results.

function createSearch(search, page) {
  return async function onInput(text) {
    try {
      page.showResults(await search(text));
    } catch (error) {
      page.showError(error);
    }
  };
}

module.exports = { createSearch };
