const say = (label) => () => console.log(label);

function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}

const leeds = setTimeout(say('leeds'), 40);
setTimeout(say('york'), 40);
block(60);

setTimeout(say('bath'), 10);
setTimeout(say('hull'), 40);
setTimeout(say('derby'), 10);
leeds.refresh();
block(60);
