const { port1, port2 } = new MessageChannel();

for (const name of ['first', 'second']) {
  port1.addEventListener('message', () => {
    console.log(name);
    queueMicrotask(() => console.log(`${name}: microtask`));
  });
}
port1.start();

console.log('-- sent by the script');
port1.dispatchEvent(new Event('message'));

setTimeout(() => {
  console.log('-- sent by the browser');
  port2.postMessage(null);
});
