const say = (label) => () => console.log(label);

setTimeout(say('1'), 1);
setTimeout(say('2 ** 32 + 1'), 2 ** 32 + 1);
setTimeout(say('0.9'), 0.9);
setTimeout(say('-5'), -5);
setTimeout(say('NaN'), NaN);
setTimeout(say('2 ** 31'), 2 ** 31);

// The first two are overdue by now, but the loop has not looked.
const until = performance.now() + 5;
while (performance.now() < until);
setTimeout(say('0'), 0);
