// Rule: a hook that is started during the phase waits for the next turn.
// Here each immediate is a hook.
const say = (label) => () => console.log(label);
setImmediate(() => {
  console.log('A');
  setImmediate(say('B'));
  setTimeout(say('timer'), 1);
  const until = Date.now() + 5;
  while (Date.now() < until);
});
