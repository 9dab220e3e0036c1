// Rule: a timeout's task runs when its delay has passed.
const say = (label) => () => console.log(label);
const fanOut = (n) => () => {
  console.log(n);
  setTimeout(say(n + 1), 100);
  setImmediate(say(n + 2));
  process.nextTick(say(n + 3));
};
setImmediate(fanOut(1));
process.nextTick(fanOut(5));
console.log(9);
