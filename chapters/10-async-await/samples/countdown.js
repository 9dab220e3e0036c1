const sleep = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

async function countdown(name, left) {
  while (left > 0) {
    console.log(name, left);
    await sleep(10);
    left--;
  }
  console.log(name, 'lift-off');
}

countdown('red', 2);
countdown('blue', 1);
