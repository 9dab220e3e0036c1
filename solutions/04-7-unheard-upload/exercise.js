const { EventEmitter } = require('node:events');

// Stores one file. storage.put(file) returns a promise of its address.

/* Why: nobody can listen to an object that has not been returned yet. A tick
   runs once the caller has added its listeners, and before any I/O. It is what
   Node's own servers and sockets do. Putting off all the work, and not only the
   first event, keeps the events in order whichever queue is used. */
class Upload extends EventEmitter {
  constructor(file, storage) {
    super();
    // BEGIN begin
    process.nextTick(() => this.send(file, storage));
    // END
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
