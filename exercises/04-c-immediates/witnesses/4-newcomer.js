// Rule: an immediate that is queued during the check phase waits for the
// next turn.
const say = (label) => () => console.log(label);
setImmediate(() => {
  console.log('a');
  setImmediate(say('b'));
  setTimeout(say('timer'), 1);
  const until = Date.now() + 5;
  while (Date.now() < until);
});
