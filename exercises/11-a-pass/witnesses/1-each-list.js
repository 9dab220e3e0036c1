// Rule: each list runs when it expires, oldest timeout first.
setTimeout(() => console.log('a'), 10);
setTimeout(() => console.log('b'), 10);
setTimeout(() => console.log('c'), 30);
