const ready = async () => {};
const pass = async (promise) => promise;
const wait = async (promise) => await promise;

async function finish(team, promise) {
  await promise;
  console.log(team);
}

(async () => {
  for (const round of [1, 2, 3, 4]) {
    await null;
    console.log(round);
  }
})();

finish('red', pass(pass(ready())));
finish('green', wait(pass(ready())));
finish('blue', pass(wait(ready())));
