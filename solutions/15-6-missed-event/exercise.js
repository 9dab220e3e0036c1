const { once } = require('node:events');

// encoder.start(video) returns a job, which emits 'done' or 'error', later.
// db.recordPid(video, pid) returns a promise.

/* Why: emit() calls whoever is listening, and forgets. So the listener must be
   there before this function first gives way to the loop. once() turns the
   event into a promise, which remembers. That promise needs its handler at once
   too, and Promise.all() gives it one. */
async function convert(video, encoder, db) {
  const job = encoder.start(video);

  // BEGIN wait
  const [[file]] = await Promise.all([
    once(job, 'done'),
    db.recordPid(video, job.pid),
  ]);
  // END
  return file;
}

module.exports = { convert };
