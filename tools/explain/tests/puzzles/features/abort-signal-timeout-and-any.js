const { setTimeout: sleep } = require('node:timers/promises');
const user = new AbortController();
const either = AbortSignal.any([user.signal, AbortSignal.timeout(60000)]);
const nested = AbortSignal.any([either]);

nested.onabort = () => console.log('nested', nested.reason);
either.addEventListener('abort', () => console.log('either'));
user.signal.addEventListener('abort', () => console.log('user', nested.aborted));
user.abort('enough');
user.abort('again');
console.log(AbortSignal.any([AbortSignal.abort()]).reason.name, either instanceof EventTarget);

AbortSignal.timeout(50000).onabort = () => console.log('it keeps nothing alive');
sleep(5000, null, { signal: AbortSignal.timeout(5) }).catch(({ name, cause }) =>
  console.log(name, cause.name, cause.code, cause.message, cause instanceof DOMException));
