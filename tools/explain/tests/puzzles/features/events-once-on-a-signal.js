const { once } = require('node:events');
const controller = new AbortController();
once(controller.signal, 'abort').then(([event]) => console.log(event.type));
controller.abort();
Promise.resolve()
  .then(() => console.log(1)).then(() => console.log(2))
  .then(() => console.log(3)).then(() => console.log(4));
