const say = (label) => () => console.log(label);

function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}

setTimeout(say('A'), 10); // due at 10
setTimeout(say('B'), 15); // due at 15
block(50);
setTimeout(say('C'), 10); // due at 60
block(50);
