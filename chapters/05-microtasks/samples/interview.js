async function inner() {
  console.log('inner');
}

async function outer() {
  console.log('outer');
  await inner();
  console.log('resumed');
}

setTimeout(() => console.log('timer'), 0);
outer();
new Promise((resolve) => {
  console.log('executor');
  resolve();
}).then(() => console.log('then'));
console.log('end');
