const sleep = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

sleep(10).then(() => console.log('awake'));
console.log('asleep');
