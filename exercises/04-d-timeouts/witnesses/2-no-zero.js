// Rule: there is no delay of 0. It means 1.
const say = (label) => () => console.log(label);
setTimeout(say('one'), 1);
setTimeout(say('zero'), 0);
