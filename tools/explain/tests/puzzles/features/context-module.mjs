import hooks, { AsyncLocalStorage } from 'node:async_hooks';
import { stat } from 'node:fs/promises';

const als = new AsyncLocalStorage();
console.log(hooks.AsyncLocalStorage === AsyncLocalStorage);
await als.run('request', async () => {
  await stat(import.meta.filename);
  console.log(als.getStore());
});
console.log(als.getStore());
als.enterWith('module');
await null;
console.log(als.getStore());
