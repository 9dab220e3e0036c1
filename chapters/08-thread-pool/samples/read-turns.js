// Counts the turns that go by while a small file is read.
const { readFile } = require('fs');

let turn = 1;
let counter = setImmediate(function count() {
  turn++;
  counter = setImmediate(count);
});

readFile(__filename, () => {
  clearImmediate(counter);
  console.log(turn >= 4 ? 'four turns or more' : 'fewer than four turns');
});
