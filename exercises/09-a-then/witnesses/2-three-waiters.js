// Rule: waiters are queued at settling, in the order they were attached, and
// `waiters` is left empty.
let fulfil;
const promise = new Promise((resolve) => { fulfil = resolve; });
for (const name of ['a', 'b', 'c']) promise.then(() => console.log(name));
queueMicrotask(() => console.log('before'));
fulfil();
queueMicrotask(() => console.log('after'));
