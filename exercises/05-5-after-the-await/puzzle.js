const say = (label) => () => console.log(label);

async function main() {
  console.log('A');
  await null;
  process.nextTick(say('B'));
  console.log('C');
  await null;
  console.log('D');
}

setImmediate(say('E'));
Promise.resolve().then(say('F')).then(say('G'));
main();
process.nextTick(say('H'));
console.log('I');
