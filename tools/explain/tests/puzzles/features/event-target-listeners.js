process.on('uncaughtException', (error) => console.log('uncaught', error.message));
class Kettle extends EventTarget {}
const kettle = new Kettle();
const say = (word) => () => { console.log(word); queueMicrotask(() => console.log(word, 'later')); };
const twice = say('added twice');
const removed = say('removed');
const stop = new AbortController();

kettle.addEventListener('boil', twice);
kettle.addEventListener('boil', twice);
kettle.addEventListener('boil', () => {
  kettle.removeEventListener('boil', removed);
  kettle.addEventListener('boil', say('added meanwhile'), { once: true });
  throw new Error('scalded');
}, { once: true });
kettle.addEventListener('boil', removed);
kettle.addEventListener('boil', { handleEvent: (event) => console.log(event.detail, event.target === kettle) });
kettle.addEventListener('boil', async () => { throw new Error('async'); }, { signal: stop.signal });
console.log(kettle.dispatchEvent(new CustomEvent('boil', { detail: 100 })));
stop.abort();
kettle.dispatchEvent(new CustomEvent('boil'));

kettle.addEventListener('pour', (event) => { event.preventDefault(); event.stopImmediatePropagation(); });
kettle.addEventListener('pour', say('stopped'));
console.log(kettle.dispatchEvent(new Event('pour', { cancelable: true })), kettle.dispatchEvent(new Event('pour')));
