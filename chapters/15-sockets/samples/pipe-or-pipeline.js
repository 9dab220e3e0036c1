const { Readable, Writable, pipeline } = require('stream');

const source = () => Readable.from(['a', 'b', 'c']);
const fullDisk = () =>
  new Writable({ write: (chunk, encoding, done) => done(new Error('full')) });

const piped = source();
const lined = source();
const fate = (stream) => (stream.destroyed ? 'destroyed' : 'left open');

piped.pipe(fullDisk()).on('error', () => {});
pipeline(lined, fullDisk(), (error) => console.log('error:', error.message));

setImmediate(() => {
  console.log('pipe: the source is', fate(piped));
  console.log('pipeline: the source is', fate(lined));
});
