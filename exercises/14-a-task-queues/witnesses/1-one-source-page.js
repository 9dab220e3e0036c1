// Rule: a source's tasks run in order, with their microtasks in between.
setTimeout(() => {
  console.log('a');
  queueMicrotask(() => console.log('microtask'));
  setTimeout(() => console.log('c'), 0);
}, 0);
setTimeout(() => console.log('b'), 0);
