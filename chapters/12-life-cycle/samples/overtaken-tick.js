const say = (label) => () => console.log(label);

function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}

process.on('uncaughtException', say('caught'));

setTimeout(say('timeout'), 0);
process.nextTick(() => {
  throw new Error('boom');
});
process.nextTick(say('tick'));
queueMicrotask(say('microtask'));
block(5);
