// Rule: off removes the newest listener that matches, and no other.
const bell = new (require('events'))();
const a = () => console.log('a');
bell.on('ring', a).on('ring', () => console.log('b')).on('ring', a);
bell.off('ring', a).emit('ring');
