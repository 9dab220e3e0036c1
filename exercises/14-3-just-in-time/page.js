onunhandledrejection = (event) => {
  event.preventDefault();
  console.log(`lost-${event.reason}`);
};

const [a, b, c] = ['a', 'b', 'c'].map((name) => Promise.reject(name));
const save = (promise) => promise.catch((name) => console.log(`saved-${name}`));

queueMicrotask(() => setTimeout(() => save(b)));
setTimeout(() => {
  setTimeout(() => save(c));
  save(a);
  console.log('timeout');
});
