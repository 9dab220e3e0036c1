const { spawn } = require('child_process');

setTimeout(() => console.log('timer'), 1000);
spawn('echo', ['hello']).stdout.on('data', () => console.log('pipe'));
