const say = (word) => () => console.log(word);

new Promise((resolve, reject) => {
  console.log('start');
  reject(new Error('slipped'));
  resolve();
})
  .then(say('walk'))
  .then(say('run'))
  .catch(say('ouch'))
  .catch(say('again'))
  .then(say('up'));

let metronome = Promise.resolve();
for (const beat of [1, 2, 3, 4, 5]) metronome = metronome.then(say(beat));
console.log('end');
