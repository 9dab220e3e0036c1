const { Readable } = require('stream');

function* rows() {
  for (let row = 1; ; row++) yield row;
}

async function main() {
  const stream = Readable.from(rows());

  setImmediate(() => console.log('immediate'));
  for await (const row of stream) {
    if (row === 1000) break;
  }
  console.log('1000 rows read; destroyed:', stream.destroyed);
}

main();
