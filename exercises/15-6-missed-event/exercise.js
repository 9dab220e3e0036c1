const { once } = require('node:events');

// encoder.start(video) returns a job, which emits 'done' or 'error', later.
// db.recordPid(video, pid) returns a promise.

async function convert(video, encoder, db) {
  const job = encoder.start(video);

  await db.recordPid(video, job.pid);
  const [file] = await once(job, 'done');
  return file;
}

module.exports = { convert };
