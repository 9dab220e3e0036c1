// Rule: a repeating timer that is stopped by its own callback stays
// stopped.
let beats = 0;
const pulse = setInterval(() => {
  console.log('beat');
  if (++beats === 2) clearInterval(pulse);
}, 20);
