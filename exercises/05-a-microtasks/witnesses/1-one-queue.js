// Rule: promises and queueMicrotask share one queue, which runs oldest
// first.
const say = (label) => () => console.log(label);
Promise.resolve().then(say('a'));
queueMicrotask(say('b'));
Promise.resolve().then(say('c'));
console.log('script');
