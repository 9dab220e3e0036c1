const { EventEmitter } = require('node:events');

// Stores one file. storage.put(file) returns a promise of its address.

class Upload extends EventEmitter {
  constructor(file, storage) {
    super();
    this.send(file, storage);
  }

  send(file, storage) {
    if (file.size === 0) {
      this.emit('error', new Error('the file is empty'));
      return;
    }
    this.emit('start');
    storage.put(file).then(
      (address) => this.emit('done', address),
      (error) => this.emit('error', error),
    );
  }
}

module.exports = { Upload };
