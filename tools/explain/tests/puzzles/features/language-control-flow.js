outer: for (let i = 0; i < 3; i++) {
  for (const j of [0, 1, 2]) {
    if (j === 1) continue outer
    if (i === 2) break outer
    console.log(i, j)
  }
}
block: { console.log('in'); break block }
for (const v of [1, '1', 2, 9]) {
  switch (v) {
    case 1: console.log('one')
    case 2: { let w = v; console.log('falls', w); break }
    default: console.log('other'); continue
    case 9: console.log('nine')
  }
  console.log('after')
}
let n = 0
do n++; while (n < 3)
while (true) { if (n-- < 2) break }
console.log(n)
function asi() {
  return
  1
}
let x = 1, y = x
++y
console.log(asi(), x, y)
for (var i = 0, s = ''; i < 3; i++) s += i
for (const k in [7, 8]) s += typeof k + k
console.log(s)
