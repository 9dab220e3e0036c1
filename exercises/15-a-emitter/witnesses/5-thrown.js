// Rule: an error that nobody listens for is thrown, and a throw skips the later
// listeners.
const bell = new (require('events'))();
process.on('uncaughtException', () => console.log('uncaught'));
bell.on('ring', () => bell.emit('error', new Error('cracked')));
bell.on('ring', () => console.log('later'));
bell.emit('ring');
