const step = (label) => () => {
  Promise.resolve().then(() => console.log(`${label}: then`));
  console.log(label);
};

setTimeout(step('one'), 1);
setTimeout(step('zero'), 0);
