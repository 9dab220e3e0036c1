const say = (label) => () => console.log(label);

function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}

setImmediate(() => {
  setImmediate(say('immediate'));
  setTimeout(say('timeout'), 0);
  block(3);
});
