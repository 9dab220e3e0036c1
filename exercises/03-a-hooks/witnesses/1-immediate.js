// Rule: a started hook is called in its phase. Immediates are run by one.
setImmediate(() => console.log('immediate'));
console.log('script');
