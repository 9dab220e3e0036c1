// Rule: ticks are queued, and run oldest first once the script is over.
const say = (label) => () => console.log(label);
process.nextTick(say('a'));
process.nextTick(say('b'));
console.log('script');
