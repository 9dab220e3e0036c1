// Renders an invoice. render(page) returns a promise of one page's text.

/* Why: handlers run in the order in which their promises settle, and that is up
   to the renderer. Promise.all() stores each result in the slot of its input,
   so its array does not depend on who was first. */
function renderAll(pages, render) {
  // BEGIN all
  return Promise.all(pages.map((page) => render(page)));
  // END
}

module.exports = { renderAll };
