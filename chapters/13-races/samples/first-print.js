// Five milliseconds sounds like plenty of time for an immediate.
setTimeout(() => console.log('timer'), 5);
console.log('script');
setImmediate(() => console.log('immediate'));
