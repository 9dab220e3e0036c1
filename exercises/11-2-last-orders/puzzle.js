const closing = setTimeout(() => console.log('closed'), 250);
let rings = 0;

setInterval(() => {
  console.log('bell');
  if (++rings === 1) {
    closing.refresh();
    setTimeout(() => console.log('round'), 100);
  }
}, 100).unref();
