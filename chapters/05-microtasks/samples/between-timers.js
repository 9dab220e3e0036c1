for (const name of ['a', 'b']) {
  setTimeout(() => {
    console.log(name);
    queueMicrotask(() => console.log(`${name} microtask`));
    process.nextTick(() => console.log(`${name} tick`));
  }, 10);
}
