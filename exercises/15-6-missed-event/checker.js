const { EventEmitter } = require('node:events');

const RESULT =
  'it fulfils once both have succeeded, and rejects if either fails';

module.exports = (rig) => {
  const { check, exported, anytime, service, start, settle, tell, must } = rig;

  function newJob() {
    tell('the job starts');
    return Object.assign(new EventEmitter(), { pid: 42 });
  }

  async function convert(mayFail) {
    let isRecorded = false;
    const failures = [];
    const startJob = () => {
      const job = newJob();
      const emitOnJob = job.emit.bind(job);
      const emit = (name, value) => () => {
        tell(`the job emits '${name}'`);
        if (name === 'error') failures.push('a corrupt video');
        emitOnJob(name, value);
      };
      anytime(
        emit('done', 'cat.webm'),
        mayFail ? emit('error', new Error('a corrupt video')) : undefined,
      );
      return job;
    };
    const recordPid = (video, pid) =>
      service(
        () => {
          tell('the pid is recorded');
          isRecorded = video === 'cat.mov' && pid === 42;
        },
        mayFail && 'the record fails',
        () => failures.push('the record fails'),
      );
    const judge = ({ failed, value, error }) => {
      must(
        !failed || failures.includes(error?.message),
        RESULT,
        "it rejects, but not with the job's error or the record's",
      );
      must(
        failed || isRecorded,
        RESULT,
        'it fulfils before the pid is recorded',
      );
      must(failed || value === 'cat.webm', RESULT, 'it does not give the file');
    };

    start(
      'convert()',
      () => exported('convert')('cat.mov', { start: startJob }, { recordPid }),
      judge,
    );
    await settle();
  }

  check('the job takes any time', () => convert(false));
  check('the job or the record may fail', () => convert(true));

  check('the job takes hours', async () => {
    let isRecorded = false;
    const recordPid = async () => void (isRecorded = true);

    exported('convert')('film.mov', { start: newJob }, { recordPid });
    await settle();
    must(isRecorded, 'the pid is recorded while the job runs', 'it is not');
  });
};
