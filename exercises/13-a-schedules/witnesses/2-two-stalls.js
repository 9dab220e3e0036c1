// Rule: a run also takes its ancestors' options, so an order may need two
// stalls. Again, your explorer must do without busy().
const busy = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
let done = 0;
function finish(label) {
  console.log(label);
  if (++done === 2) setImmediate(race);
}
function race() {
  setTimeout(finish, 1, 'timeout');
  setImmediate(finish, 'immediate');
  busy(3);
}
race();
