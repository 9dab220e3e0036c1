const button = document.createElement('button');

new MutationObserver((records) => {
  console.log(`changes-${records.length}`);
}).observe(button, { attributes: true });

button.onclick = () => {
  console.log('click');
  button.title = 'clicked';
};

setTimeout(() => console.log('one'), 1);
setTimeout(() => {
  button.click();
  console.log('zero');
}, 0);

button.click();
Promise.resolve().then(() => console.log('then'));
button.title = 'ready';
console.log('end');
