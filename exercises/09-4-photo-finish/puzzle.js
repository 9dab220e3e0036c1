const say = (word) => () => console.log(word);
const done = Promise.resolve();

done.finally(say('tidy')).then(say('ant'));

const passed = done.then();
const adopted = new Promise((resolve) => resolve(done));

adopted.then(say('bee'));
Promise.race([adopted, passed]).then(say('cat'));
Promise.all([done, 1]).then(say('dog'));
Promise.resolve(done).then(say('eel'));
