// Rule: the ticks go first.
const say = (label) => () => console.log(label);
Promise.resolve().then(say('promise'));
process.nextTick(say('tick'));
