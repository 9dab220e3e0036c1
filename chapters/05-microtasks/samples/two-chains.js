const say = (label) => () => console.log(label);

Promise.resolve().then(say('a1')).then(say('a2')).then(say('a3'));
Promise.resolve().then(say('b1')).then(say('b2'));
