function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}

const MANY = 20000;

// Queues many callbacks. The first of them asks another phase to interrupt.
function flood(name, schedule, interrupt, done) {
  let ran = 0;
  const report = () => {
    console.log(`${name} before the next phase: ${ran}`);
    done();
  };

  for (let i = 0; i < MANY; i++) {
    schedule(() => ran++ === 0 && interrupt(report));
  }
  block(3); // Now every timer is due.
}

flood('timers', setTimeout, setImmediate, () =>
  flood('immediates', setImmediate, setTimeout, () => {}),
);
