// Rule: a timeout may be waiting already, and then restarting replaces it.
const say = (label) => () => console.log(label);
const a = setTimeout(say('a'), 100);

setTimeout(say('b'), 100);
a.refresh();
