// Rule: a rejection's reason is never adopted, and a promise cannot wait for
// itself.
new Promise((resolve, reject) => reject(Promise.resolve()))
  .then(() => console.log('adopted'), () => console.log('rejected'));
const itself = Promise.resolve().then(() => itself);
itself.catch(() => console.log('cycle'));
