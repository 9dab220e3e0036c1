// Rule: the default mode makes turns until the loop is dead.
const say = (label) => () => console.log(label);
setTimeout(say('eggs'), 300);
setTimeout(say('toast'), 100);
console.log('laid');
