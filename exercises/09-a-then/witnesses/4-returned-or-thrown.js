// Rule: a returned value may be adopted, but never a thrown one.
const inner = Promise.resolve('inner');
const name = (value) => (value === inner ? 'promise' : value);
Promise.resolve().then(() => inner).then((v) => console.log('got', name(v)));
Promise.resolve()
  .then(() => { throw inner; })
  .catch((v) => console.log('caught', name(v)));
