onunhandledrejection = (event) => {
  event.preventDefault();
  console.log(`unhandled: ${event.reason}`);
};

const rescued = Promise.reject('rescued');
Promise.reject('abandoned');

setTimeout(() => rescued.catch((reason) => console.log(`caught: ${reason}`)));
