// Rule: the first outcome that decides becomes the result.
const inputs = [Promise.reject('no'), Promise.resolve('yes')];
Promise.all(inputs).catch((reason) => console.log('all', reason));
Promise.race(inputs).catch((reason) => console.log('race', reason));
Promise.any(inputs).then((value) => console.log('any', value));
