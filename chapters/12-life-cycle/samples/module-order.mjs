const say = (label) => () => console.log(label);

process.nextTick(say('tick'));
queueMicrotask(say('microtask'));
console.log('top level');
