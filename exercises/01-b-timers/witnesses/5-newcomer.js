// Rule: a timer that is started during a pass waits for the next, so that
// the rest of the loop gets its turn.
const say = (label) => () => console.log(label);
setTimeout(() => {
  setTimeout(say('timer'), 0);
  setImmediate(say('immediate'));
}, 10);
