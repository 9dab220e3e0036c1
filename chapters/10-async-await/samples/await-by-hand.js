const callee = () => {
  console.log('3');
  return Promise.resolve();
};

const caller = () => {
  console.log('1');
  return new Promise((resolve) => resolve(callee())).then(() => {
    console.log('2');
  });
};

caller();
console.log('4');
Promise.resolve().then(() => console.log('5'));
