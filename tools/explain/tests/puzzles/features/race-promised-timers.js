const timers = require('timers/promises')
timers.setTimeout(0).then(() => console.log('timeout'))
timers.setImmediate().then(() => console.log('immediate'))
