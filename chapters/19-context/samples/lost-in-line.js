const { AsyncLocalStorage } = require('node:async_hooks');
const user = new AsyncLocalStorage();
const say = (label) => () => console.log(label, user.getStore());

const waiting = [];
let busy = false;

function acquire(callback) {
  if (busy) return waiting.push(callback);
  busy = true;
  callback();
}

function release() {
  busy = false;
  if (waiting.length > 0) acquire(waiting.shift());
}

for (const name of ['Alice', 'Bob', 'Carol']) {
  user.run(name, acquire, () => {
    say(`${name}'s query runs as`)();
    setTimeout(release, 5);
  });
}
