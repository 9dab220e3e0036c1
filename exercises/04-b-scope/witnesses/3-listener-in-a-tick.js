// Rule: a tick is a task too, and runs to its end before the next begins.
const say = (label) => () => console.log(label);
const bell = new (require('events'))().on('ring', say('listener'));

process.nextTick(() => {
  bell.emit('ring');
  console.log('first');
});
process.nextTick(say('second'));
