// Rule: a timer that is due when the run begins goes ahead of every other
// phase.
const say = (label) => () => console.log(label);
setTimeout(say('timer'), 1);
setImmediate(say('immediate'));
setTimeout(say('late'), 1000);

const until = Date.now() + 5;
while (Date.now() < until);
