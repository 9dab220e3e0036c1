class P extends Promise { constructor(executor) { console.log('new'); super(executor); } }
const p = P.resolve(1);
console.log(p, P.resolve(p) === p, Promise.resolve(p) === p);
p.then(5).then((v) => P.reject(v + 1)).finally(() => console.log('finally')).catch(console.log);
Promise.all([p, 2]).then(console.log);
(async () => p)().then(() => console.log('returned'));
P.try((x) => x, 'try').then(console.log);
const { promise, reject } = P.withResolvers();
promise.then(null, console.log);
reject('no');
let chain = Promise.resolve();
for (let i = 0; i < 10; i++) chain = chain.then(() => console.log('round', i));
