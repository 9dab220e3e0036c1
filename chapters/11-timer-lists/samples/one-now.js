const say = (label) => () => console.log(label);

function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}

setTimeout(() => {
  console.log('slow');
  setImmediate(say('immediate'));
  block(80);
}, 10);
setTimeout(say('overtaken'), 60);
