const say = (label) => () => console.log(label);

const nextTick = process.nextTick;

process.nextTick = say('then used nextTick');
Promise.resolve().then(say('then 1'));
queueMicrotask(say('microtask'));
Promise.resolve().then(say('then 2'));
process.nextTick = nextTick;

process.nextTick(say('tick'));
