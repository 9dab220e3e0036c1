// Rule: a timer that is restarted counts as the newest.
const say = (label) => () => console.log(label);
const toast = setTimeout(say('toast'), 100);

setTimeout(say('tea'), 100);
toast.refresh();
