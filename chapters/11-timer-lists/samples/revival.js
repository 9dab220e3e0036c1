const say = (label) => () => console.log(label);

const first = setTimeout(say('first'), 10);
const cleared = setTimeout(say('cleared'), 10);

setTimeout(say('second'), 10);
first.refresh();
clearTimeout(cleared);

setTimeout(() => {
  console.log('reviver');
  first.refresh();
  cleared.refresh();
}, 60);
