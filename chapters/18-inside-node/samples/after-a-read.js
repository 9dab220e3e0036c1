require('node:fs').readFile(__filename, () => {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  console.log('read');
  for (const end = Date.now() + 5; Date.now() < end; ); // Now it is due.
});
