// Rule: ticks never run in the middle of a task. Here the listener is a
// task that the script calls.
const say = (label) => () => console.log(label);
const bell = new (require('events'))().on('ring', say('listener'));

process.nextTick(say('tick'));
bell.emit('ring');
console.log('script');
