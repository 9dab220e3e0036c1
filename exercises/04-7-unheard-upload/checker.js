const HEARD = 'listeners that are added at once hear every event, in order';
const ONCE = 'the file is stored once';

module.exports = ({ check, exported, service, settle, tell, must }) => {
  async function upload(size, mayFail) {
    const Upload = exported('Upload');
    const file = { size };
    const heard = [];
    let puts = 0;
    let ending = size === 0 ? 'error' : 'done /files/7';
    const put = (given) => {
      must(size > 0, 'an empty file is not stored', 'it is stored');
      must(given === file, ONCE, 'something else is stored');
      must(++puts === 1, ONCE, 'it is stored twice');
      return service(
        () => {
          tell('the storage answers');
          return '/files/7';
        },
        mayFail && 'the storage fails',
        () => (ending = 'error'),
      );
    };
    let emitter;

    tell('the route makes an Upload');
    try {
      emitter = new Upload(file, { put });
    } catch (error) {
      must(false, HEARD, `the constructor throws: ${error.message}`);
    }
    tell('the route adds its listeners');
    for (const name of ['start', 'done', 'error']) {
      emitter.on(name, (value) => {
        tell(`the route hears '${name}'`);
        heard.push(name === 'done' ? `done ${value}` : name);
        must(
          size === 0 || heard[0] === 'start',
          HEARD,
          `'${name}' comes first`,
        );
        must(
          name !== 'error' ||
            (value instanceof Error &&
              (size === 0 || value.message === 'the storage fails')),
          "'error' comes with the failure",
          'it comes with something else',
        );
      });
    }
    await settle();
    const expected = size === 0 ? ending : `start, ${ending}`;
    must(
      heard.join(', ') === expected,
      HEARD,
      `the route should hear ${expected}, but hears ${heard.join(', ') || 'nothing'}`,
    );
  }

  check('a file is stored', () => upload(100, false));
  check('the storage may fail', () => upload(100, true));
  check('the file is empty', () => upload(0, false));
};
