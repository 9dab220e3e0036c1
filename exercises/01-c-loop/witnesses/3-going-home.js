// Rule: the loop ends as soon as its last timer has fired.
setTimeout(() => console.log('toast'), 100);
process.on('exit', () => console.log('exit'));
