setInterval(() => console.log('beat'), 200).unref();
setTimeout(() => console.log('done'), 500);
