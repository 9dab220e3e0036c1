let beats = 0;

const interval = setInterval(() => {
  console.log('beat', ++beats);
  if (beats === 1) {
    setTimeout(() => console.log('timeout'), 20);
  } else {
    clearInterval(interval);
  }
}, 20);
