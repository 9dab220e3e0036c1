const { AsyncLocalStorage } = require('node:async_hooks');
const user = new AsyncLocalStorage();
const say = (label) => () => console.log(label, user.getStore());

const news = new (require('node:events'))();

user.run('Alice', () => {
  news.on('story', say('plain listener:'));
  news.on('story', AsyncLocalStorage.bind(say('bound listener:')));
});
user.run('Bob', () => news.emit('story'));
