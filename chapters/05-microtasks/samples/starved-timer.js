const until = Date.now() + 200;

function spin() {
  if (Date.now() < until) queueMicrotask(spin);
  else console.log('200 ms of microtasks are over');
}

setTimeout(() => console.log('the 1 ms timer'), 1);
spin();
