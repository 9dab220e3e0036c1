// Rule: with no inputs, all have been collected at once, and nobody can win a
// race.
Promise.all([]).then(() => console.log('all'));
Promise.race([]).then(() => console.log('won'), () => console.log('lost'));
Promise.any([]).catch(() => console.log('any'));
queueMicrotask(() => console.log('microtask'));
