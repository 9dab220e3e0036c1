// Rule: the timer with the earliest deadline is next.
const say = (label) => () => console.log(label);
setTimeout(say('eggs'), 300);
setTimeout(say('toast'), 100);
setTimeout(say('porridge'), 200);
