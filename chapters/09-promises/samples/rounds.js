let round = 0;
const beat = () => ++round < 6 && queueMicrotask(beat);
queueMicrotask(beat);

const watch = (label, promise) => {
  const print = () => console.log(`round ${round}: ${label}`);
  promise.then(print, print);
};

const done = Promise.resolve();
const thenable = { then: (resolve) => resolve() };
const fail = () => {
  throw new Error('no');
};

watch('a settled promise', done);
watch('resolve(thenable)', new Promise((resolve) => resolve(thenable)));
watch('resolve(promise)', new Promise((resolve) => resolve(done)));
watch('then, with no handler', done.then());
watch('then, returning a value', done.then(() => 1));
watch('then, returning a thenable', done.then(() => thenable));
watch('then, returning a promise', done.then(() => done));
watch('finally, returning a value', done.finally(() => 1));
watch('finally, returning a promise', done.finally(() => done));
watch('finally, throwing', done.finally(fail));
for (const name of ['all', 'allSettled', 'race', 'any']) {
  watch(name, Promise[name]([done, done]));
  watch(`${name} of nothing`, Promise[name]([]));
}
