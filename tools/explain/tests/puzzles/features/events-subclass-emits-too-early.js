const EventEmitter = require('events')
class Door extends EventEmitter {
  constructor() { super(); this.emit('ready', 'sync'); process.nextTick(() => this.emit('ready', 'tick')) }
}
function Old() { EventEmitter.call(this); setImmediate(() => this.emit('ready', 'old style')) }
require('util').inherits(Old, EventEmitter)
new Door().on('ready', console.log)
new Old().on('ready', console.log)
console.log(new Door() instanceof EventEmitter, process instanceof EventEmitter)
