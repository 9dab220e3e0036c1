const say = (label) => () => console.log(label);

Promise.resolve()
  .then(() => {
    console.log('A1');
    return Promise.resolve();
  })
  .then(say('A2'));

Promise.resolve()
  .then(say('B1'))
  .then(say('B2'))
  .then(say('B3'))
  .then(say('B4'));
