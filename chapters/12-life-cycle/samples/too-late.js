const say = (label) => () => console.log(label);

process.on('unhandledRejection', (why) => console.log('unhandled', why));
process.on('rejectionHandled', say('handled after all'));

const rescue = (promise) => () =>
  promise.catch((why) => console.log('caught', why));

process.nextTick(rescue(Promise.reject('A')));
setImmediate(rescue(Promise.reject('B')));
