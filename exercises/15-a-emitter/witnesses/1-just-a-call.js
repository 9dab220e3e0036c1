// Rule: an emit calls its listeners there and then, oldest first, and a once
// listener only once.
const bell = new (require('events'))();
bell.on('ring', () => console.log('a'));
bell.once('ring', () => console.log('b'));
bell.emit('ring');
console.log('again');
bell.emit('ring');
