const ORDER = 'the pages come in the order of the list, or else it rejects';
const TEXTS = ['header', 'items', 'footer'];

module.exports = ({ check, exported, service, start, settle, tell, must }) => {
  async function renderAll(pages, mayFail) {
    const expected = `[${pages.map((page) => TEXTS[page - 1]).join(', ')}]`;
    const failures = [];
    const render = (page) =>
      service(
        () => {
          tell(`page ${page} is rendered`);
          return TEXTS[page - 1];
        },
        mayFail && `page ${page} fails`,
        () => failures.push(`page ${page} fails`),
      );
    const judge = ({ failed, value, error }) => {
      const got = Array.isArray(value) ? `[${value.join(', ')}]` : 'no array';
      must(
        failed ? failures.includes(error?.message) : got === expected,
        ORDER,
        failed ? "it rejects, but not with a page's error" : `it gives ${got}`,
      );
    };

    start('renderAll()', () => exported('renderAll')(pages, render), judge);
    await settle();
  }

  check('three pages are rendered', () => renderAll([1, 2, 3], false));
  check('any of them may fail', () => renderAll([1, 2, 3], true));
  check('the list is 3, 1, 3', () => renderAll([3, 1, 3], false));
  check('there are no pages', () => renderAll([], false));

  check('the renderer is slow', async () => {
    let asked = 0;
    exported('renderAll')([1, 2, 3], (page) => {
      tell(`page ${page} is asked for`);
      asked++;
      return new Promise(() => {});
    });
    await settle();
    must(
      asked === 3,
      'all the pages are rendered at the same time',
      `${asked} of the 3 are under way`,
    );
  });
};
