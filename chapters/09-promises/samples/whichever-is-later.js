const say = (label) => () => console.log(label);

let resolve;
const promise = new Promise((fulfil) => (resolve = fulfil));

promise.then(say('attached early'));
queueMicrotask(say('first microtask'));
resolve();
queueMicrotask(say('second microtask'));
promise.then(say('attached late'));
