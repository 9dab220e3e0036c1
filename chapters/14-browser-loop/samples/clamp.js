// 0 ms beats 1 ms, until both are raised to 4 ms and the earlier one wins.
function nest(depth) {
  let beaten = false;

  setTimeout(() => (beaten = true), 1);
  setTimeout(() => {
    console.log(`timeout ${depth}: ${beaten ? 'clamped' : 'at once'}`);
    if (depth < 8) nest(depth + 1);
  }, 0);
}

nest(1);
