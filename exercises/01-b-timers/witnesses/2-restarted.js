// Rule: starting an active timer moves its deadline. It still fires only
// once.
const say = (label) => () => console.log(label);
const toast = setTimeout(say('toast'), 200);

setTimeout(() => toast.refresh(), 150);
setTimeout(say('eggs'), 300);
