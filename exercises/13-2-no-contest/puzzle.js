const { stat } = require('fs');

stat(__filename, () => {
  setTimeout(() => console.log('tea'), 0);
  setImmediate(() => {
    console.log('ice');
    setTimeout(() => console.log('toast'), 0);
    setImmediate(() => console.log('jam'));
  });
});
