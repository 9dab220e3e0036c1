const say = (label) => () => console.log(label);

let encores = 1;

process.on('beforeExit', () => {
  console.log('beforeExit');
  if (encores-- > 0) setTimeout(say('encore'), 10);
});
process.on('exit', () => {
  console.log('exit');
  setTimeout(say('timeout'), 0);
  process.nextTick(say('tick'));
  queueMicrotask(say('microtask'));
});
