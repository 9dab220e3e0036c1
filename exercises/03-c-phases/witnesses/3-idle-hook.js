// Rule: poll does not wait while any idle hook is started. A waiting
// immediate has one.
const say = (label) => () => console.log(label);
setImmediate(() => setTimeout(say('soon'), 10));
setTimeout(say('late'), 500);
