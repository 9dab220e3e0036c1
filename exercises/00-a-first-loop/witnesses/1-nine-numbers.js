// Rule: ticks follow the script and every immediate, and timers wait.
const say = (number) => console.log(number);

function fanOut(number) {
  say(number);
  setTimeout(say, 100, number + 1);
  setImmediate(say, number + 2);
  process.nextTick(say, number + 3);
}

setImmediate(fanOut, 1);
process.nextTick(fanOut, 5);
say(9);
