setTimeout(() => console.log('ox'), 2);
setTimeout(() => {
  console.log('hare');
  setImmediate(() => console.log('fox'));
}, 1);
