// Rule: a listener that is removed during an emit is still called, and one that
// is added during an emit is not.
const bell = new (require('events'))();
const old = () => console.log('old');
bell.once('ring', () => {
  bell.off('ring', old);
  bell.on('ring', () => console.log('new'));
});
bell.on('ring', old);
bell.emit('ring');
console.log('again');
bell.emit('ring');
