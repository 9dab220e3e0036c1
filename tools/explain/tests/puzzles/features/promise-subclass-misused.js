class P extends Promise {}
process.on('unhandledRejection', (r, p) => console.log(r, p instanceof P));
P.reject('x').then(() => {});
class Bad extends Promise { constructor() { super(() => {}); } }
try { new Bad().then(); } catch (e) { console.log(e.message); }
(async () => { for await (const v of [P.resolve(1)]) console.log(v); })();
let chain = Promise.resolve();
for (let i = 0; i < 6; i++) chain = chain.then(() => console.log('round', i));
