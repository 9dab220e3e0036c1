// Rule: a once listener has stopped listening when it is called, and nested
// emits do not call it twice.
const bell = new (require('events'))();
bell.once('ring', () => {
  console.log(bell.listenerCount('ring'), 'listening');
  bell.emit('ring');
});
bell.once('ring', () => console.log('second'));
bell.emit('ring');
