// Rule: a started timer is due after its delay, and then it fires.
setTimeout(() => console.log('toast'), 100);
console.log('laid');
