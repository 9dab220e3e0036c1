// Rule: the loop goes on while timers are left.
const say = (label) => () => console.log(label);
setTimeout(say('eggs'), 300);
setTimeout(say('toast'), 100);
console.log('laid');
