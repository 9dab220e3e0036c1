const FORWARD = 'the page never goes back to an older reply';
const LATEST = 'the page ends with the reply to the latest input';

module.exports = (rig) => {
  const { check, exported, anytime, service, settle, tell, must } = rig;

  async function type(texts, { mayFail, hangs } = {}) {
    const requests = [];
    let shown = -1;

    function nameOf(request) {
      const same = requests.filter(({ text }) => text === request.text);
      const which = same[0] === request ? 'the first ' : 'the second ';
      return `${same.length > 1 ? which : ''}"${request.text}"`;
    }

    function search(text) {
      const request = { text, failure: `"${text}" fails` };

      requests.push(request);
      if (text === hangs) return new Promise(() => {});
      return service(() => {
        tell(`${nameOf(request)} is answered`);
        return (request.results = [text]);
      }, mayFail && request.failure);
    }

    function show(isIt) {
      const index = requests.findIndex(isIt);
      must(index >= 0, LATEST, 'it shows something that is no reply');
      must(
        index >= shown,
        FORWARD,
        `the reply to ${nameOf(requests[index])} replaces a newer one`,
      );
      shown = index;
    }

    const onInput = exported('createSearch')(search, {
      showResults: (given) =>
        show(({ results }) => results && results === given),
      showError: (error) => show(({ failure }) => failure === error?.message),
    });
    const typeFrom = (index) => {
      tell(`"${texts[index]}" is typed`);
      onInput(texts[index]);
      if (index + 1 < texts.length) anytime(() => typeFrom(index + 1));
    };

    typeFrom(0);
    await settle();
    must(
      requests[shown]?.text === texts.at(-1),
      LATEST,
      `it ends with ${shown >= 0 ? nameOf(requests[shown]) : 'nothing'}`,
    );
  }

  check('two searches are typed', () => type(['ca', 'cat']));
  check('either may fail', () => type(['ca', 'cat'], { mayFail: true }));
  check('a letter is typed, and deleted', () => type(['ca', 'cat', 'ca']));
  check('the first search hangs', () => type(['ca', 'cat'], { hangs: 'ca' }));

  check('the page has another search box', () => {
    const page = { showResults() {}, showError() {} };
    const onInput = exported('createSearch')(() => new Promise(() => {}), page);
    anytime(() => {
      tell('"dog" is typed in another box');
      onInput('dog');
    });
    return type(['cat']);
  });
};
