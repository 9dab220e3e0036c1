const say = (label) => () => console.log(label);

process.removeAllListeners('warning');

setTimeout(say('30'), 30);

// These six all join the 1 ms list, so they keep their order.
setTimeout(say('absent'));
setTimeout(say('negative'), -5);
setTimeout(say('NaN'), NaN);
setTimeout(say('too large'), 2 ** 31);
setTimeout(say('1.9'), 1.9);
setTimeout(say('1'), 1);
