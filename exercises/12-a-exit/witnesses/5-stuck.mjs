// Rule: a module that is still waiting at the end gives exit code 13.
process.on('exit', () => console.log('exit'));
await new Promise(() => {});
