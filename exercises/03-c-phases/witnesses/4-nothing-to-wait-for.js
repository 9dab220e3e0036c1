// Rule: poll does not wait if the loop has no reason left to go on.
const say = (label) => () => console.log(label);
setTimeout(say('never'), 1000).unref();
setTimeout(say('last'), 1);

const until = Date.now() + 5;
while (Date.now() < until);
