// Rule: the default mode begins with an entry pass.
const say = (label) => () => console.log(label);
setTimeout(say('timer'), 1);
setImmediate(say('immediate'));

const until = Date.now() + 5;
while (Date.now() < until);
