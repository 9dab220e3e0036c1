// Rule: each rejection needs a listener when its own turn comes.
process.once('unhandledRejection', () => console.log('unhandled'));
process.on('uncaughtException', () => console.log('uncaught'));
Promise.reject(new Error('a'));
Promise.reject(new Error('b'));
