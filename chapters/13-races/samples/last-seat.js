const { stat } = require('fs/promises');
const takePayment = () => stat(__filename); // Any trip through poll will do.

let seats = 1;

async function book() {
  if (seats === 0) return;
  await takePayment();
  seats--;
}

book();
setImmediate(book); // The second customer comes a moment later.
process.on('exit', () => console.log('seats left:', seats));
