const { AsyncLocalStorage } = require('node:async_hooks');
const user = new AsyncLocalStorage();
const say = (label) => () => console.log(label, user.getStore());

process.on('unhandledRejection', say('rejected by'));
process.on('uncaughtException', say('thrown by'));

let fail;
user.run('Alice', () => new Promise((_, reject) => { fail = reject; }));
user.run('Bob', () => fail(new Error('no')));
user.run('Carol', () => setTimeout(() => { throw new Error('boom'); }, 1));
