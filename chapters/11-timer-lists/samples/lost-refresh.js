const say = (label) => () => console.log(label);

function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}

setTimeout(() => {
  process.nextTick(() => {
    second.refresh();
    console.log('refreshed');
  });
  setImmediate(say('immediate'));
}, 30);
const second = setTimeout(say('second'), 30);
block(40);
