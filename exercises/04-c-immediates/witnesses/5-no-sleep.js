// Rule: poll does not sleep while an immediate is waiting.
const say = (label) => () => console.log(label);
setImmediate(() => setImmediate(() => setTimeout(say('soon'), 10)));
setTimeout(say('late'), 500);
