const { spawn } = require('node:child_process');

for (const program of ['./no-such-program', `${__filename}/not-a-folder`]) {
  try {
    spawn(program).on('error', (error) => console.log('emitted', error.code));
  } catch (error) {
    console.log('thrown', error.code);
  }
}
