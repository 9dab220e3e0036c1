// Renders an invoice. render(page) returns a promise of one page's text.

function renderAll(pages, render) {
  const rendered = [];
  const jobs = pages.map((page) =>
    render(page).then((text) => rendered.push(text)),
  );

  return Promise.all(jobs).then(() => rendered);
}

module.exports = { renderAll };
