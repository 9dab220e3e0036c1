const say = (label) => () => console.log(label);

process.on('exit', (code) => {
  console.log('exit', code);
  queueMicrotask(say('farewell'));
});

process.on('beforeExit', () => {
  console.log('before');
  setImmediate(() => {
    Promise.reject(new Error('boom'));
    Promise.resolve().then(say('then'));
    process.nextTick(say('tick'));
    console.log('one');
  });
  setImmediate(say('two'));
});

console.log('script');
