// Rule: a callback may stop a timer that is due in the same pass.
const say = (label) => () => console.log(label);
setTimeout(() => {
  console.log('A');
  clearTimeout(b);
}, 100);
const b = setTimeout(say('B'), 100);
setTimeout(say('C'), 100);
