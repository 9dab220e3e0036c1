const vm = require('node:vm');

// A new context has what the language defines, and nothing of Node's.
for (const name of ['Promise', 'setTimeout', 'queueMicrotask']) {
  console.log(`${name}: ${vm.runInNewContext(`typeof ${name}`)}`);
}
console.log(`MutationObserver in Node: ${typeof MutationObserver}`);
