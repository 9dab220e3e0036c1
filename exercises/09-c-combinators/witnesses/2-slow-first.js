// Rule: a list has the order of the inputs, whichever settles first.
const name = new Promise((resolve) => setImmediate(resolve, 'Ada'));
const town = Promise.resolve('London');
Promise.all([name, town]).then((list) => console.log(list[0], 'of', list[1]));
