const HEARD = 'listeners that are added at once hear every event, in order';

module.exports = ({ check, exported, service, settle, tell, must }) => {
  async function upload(size, mayFail) {
    const Upload = exported('Upload');
    const heard = [];
    let ending = size === 0 ? 'error' : 'done /files/7';
    const put = () => {
      must(size > 0, 'an empty file is not stored', 'it is stored');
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
      emitter = new Upload({ size }, { put });
    } catch (error) {
      must(false, HEARD, `the constructor throws: ${error.message}`);
    }
    tell('it adds its listeners');
    for (const name of ['start', 'done', 'error']) {
      emitter.on(name, (value) => {
        tell(`it hears '${name}'`);
        heard.push(name === 'done' ? `done ${value}` : name);
        must(
          size === 0 || heard[0] === 'start',
          HEARD,
          `'${name}' comes first`,
        );
      });
    }
    await settle();
    const expected = size === 0 ? ending : `start, ${ending}`;
    must(
      heard.join(', ') === expected,
      HEARD,
      `it should hear ${expected}, but hears ${heard.join(', ') || 'nothing'}`,
    );
  }

  check('a file is stored', () => upload(100, false));
  check('the storage may fail', () => upload(100, true));
  check('the file is empty', () => upload(0, false));
};
