// Six timeouts deep, take a detour before setting the next two.
const say = (label) => () => console.log(label);
const nest = (depth, then) =>
  depth === 0 ? then() : setTimeout(() => nest(depth - 1, then));
const { port1, port2 } = new MessageChannel();

port1.onmessage = () => {
  setTimeout(say('after a message: 1 ms'), 1);
  setTimeout(say('after a message: 0 ms'), 0);
};

nest(6, () =>
  queueMicrotask(() => {
    setTimeout(say('after a microtask: 1 ms'), 1);
    setTimeout(() => {
      console.log('after a microtask: 0 ms');
      port2.postMessage(null);
    }, 0);
  }),
);
