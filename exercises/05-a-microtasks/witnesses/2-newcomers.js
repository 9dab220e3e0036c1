// Rule: a run takes newcomers too, at the back, and runs nothing else.
async function count(name) {
  await null;
  process.nextTick(() => console.log(`${name}-tick`));
  await null;
  console.log(name);
}
count('a');
count('b');
