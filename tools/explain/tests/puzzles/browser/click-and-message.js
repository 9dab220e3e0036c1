const button = document.body.appendChild(document.createElement('button'));
const { port1, port2 } = new MessageChannel();
const say = (word) => () => {
  console.log(word);
  queueMicrotask(() => console.log(word, 'later'));
};

document.body.addEventListener('click', say('body'));
button.onclick = say('button');
button.click();

port1.addEventListener('message', say('one'));
port1.onmessage = say('two');
port2.postMessage(0);
AbortSignal.timeout(50).onabort = (event) => console.log(event.target.reason.name);
