const waiting = { b: [() => 'woken'] };
function leave(key) {
  try { return key; } finally { waiting[key]?.shift()?.(); }
}
async function leaveLater(key) {
  try { await null; return key; } finally { waiting[key]?.shift()(); }
}
console.log(leave('a'), [1, waiting.a?.at(0)()(), waiting.b?.at(0)(), 2]);
leaveLater('a').then(console.log);
