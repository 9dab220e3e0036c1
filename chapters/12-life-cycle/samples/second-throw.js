process.on('exit', () => console.log('exit'));
process.on('uncaughtException', (error) => {
  console.log('listener');
  throw error;
});
throw new Error('boom');
