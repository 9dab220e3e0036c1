// Rule: an order may need two stalls. So a run also takes its ancestors'
// options, and a situation is worth meeting again with more of the budget left.
// Again, your explorer must do without busy().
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
