let round = 0;
const beat = () => ++round < 6 && queueMicrotask(beat);
queueMicrotask(beat);

const watch = (label, promise) => {
  const print = () => console.log(`round ${round}: ${label}`);
  promise.then(print, print);
};

const done = Promise.resolve();
const thenable = { then: (resolve) => resolve() };

watch('return value', (async () => 1)());
watch('throw', (async () => { throw new Error('no'); })());
watch('return thenable', (async () => thenable)());
watch('return promise', (async () => done)());
watch('return await value', (async () => await 1)());
watch('return await thenable', (async () => await thenable)());
watch('return await promise', (async () => await done)());
