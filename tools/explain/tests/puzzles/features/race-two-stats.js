const { stat } = require('fs/promises')
stat(__filename).then(() => console.log('first'))
stat(__filename).then(() => console.log('second'))
