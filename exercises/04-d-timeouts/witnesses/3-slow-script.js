// Rule: a delay counts from a fresh reading of the clock.
const say = (label) => () => console.log(label);
setTimeout(say('first'), 100);

const until = Date.now() + 80;
while (Date.now() < until);
setTimeout(say('second'), 50);
