const say = (label) => () => console.log(label);

setTimeout(say('early'), 10).unref();
setTimeout(say('late'), 500).unref();
setTimeout(say('driver'), 50);
