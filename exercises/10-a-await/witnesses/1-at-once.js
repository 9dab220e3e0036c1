// Rule: a call runs its body at once, as far as its first await, and its
// promise gets what it returns.
async function twice() {
  console.log('a');
  console.log(await 'c');
  console.log(await 'd');
  return 'e';
}
twice().then(console.log);
console.log('b');
