// Rule: two offs remove two listeners, even during an emit.
const bell = new (require('events'))();
const twin = () => console.log('twin');
bell.once('ring', () => bell.off('ring', twin).off('ring', twin));
bell.on('ring', twin).on('ring', twin);
bell.emit('ring');
console.log('again');
bell.emit('ring');
