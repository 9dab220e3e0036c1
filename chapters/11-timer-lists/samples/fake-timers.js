const { mock } = require('node:test');
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function twoNaps() {
  await sleep(1000);
  console.log('first nap');
  await sleep(1000);
  console.log('second nap');
}

async function test() {
  mock.timers.enable({ apis: ['setTimeout'] });
  twoNaps();

  mock.timers.tick(2000);
  console.log('2000 ms have passed');
  await new Promise(setImmediate);

  mock.timers.tick(1000);
  console.log('3000 ms have passed');
}

test();
