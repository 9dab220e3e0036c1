// Rule: microtasks run even if there is no tick.
const say = (label) => () => console.log(label);
setImmediate(say('immediate'));
Promise.resolve().then(say('promise'));
console.log('script');
