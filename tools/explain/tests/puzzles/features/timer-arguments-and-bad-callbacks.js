setTimeout(console.log, 1, 'a', 'b')
process.nextTick(console.log, 'tick', 1)
queueMicrotask((...a) => console.log(a))
for (const f of [() => setTimeout(console.log('called too early'), 0), () => setImmediate('text'), () => process.nextTick({}), () => queueMicrotask(1)]) {
  try { f() } catch (e) { console.log(e.code, `${e}`) }
}
