const { callbackify } = require('node:util');
callbackify(async (x) => x)('value', console.log);
callbackify(() => Promise.reject(null))((e) => console.log(e.code, e.reason));
Promise.resolve().then().then(() => console.log('microtask'));
