const say = (label) => () => console.log(label);

setTimeout(say('timeout'), 0);
Promise.reject(new Error('boom'));
queueMicrotask(say('microtask'));
console.log('script');
