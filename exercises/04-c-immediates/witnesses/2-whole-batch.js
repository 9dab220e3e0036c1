// Rule: a batch is all that were waiting when it began, although the
// queue's count changes during the loop.
const say = (label) => () => console.log(label);
setImmediate(() => {
  setTimeout(say('timer'), 1);
  const until = Date.now() + 5;
  while (Date.now() < until);
});
for (const name of ['a', 'b', 'c']) setImmediate(say(name));
