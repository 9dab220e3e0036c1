const a = [3, 1, 2]
console.log(a.push(4, 5), a.pop(), a.shift(), a.unshift(9), a, a.at(-1), a.slice(-2), a.concat([1, [2]], 3))
console.log(a.splice(1, 1, 'x', 'y'), a, a.splice(-1), a.indexOf('y'), a.lastIndexOf(9), [NaN].includes(NaN), a.join('-'))
console.log([10, 9, 1, undefined, 2].sort(), [3, 1, 2].toSorted((x, y) => y - x), [1, 2].reverse(), [1, [2, [3]]].flat(), [1, 2].flatMap((x) => [x, x]))
const n = [1, 2, 3, 4]
console.log(n.filter((x) => x % 2), n.find((x) => x > 1), n.findIndex((x) => x > 9), n.findLast((x) => x < 4), n.some((x) => x > 3), n.every((x) => x > 3))
console.log(n.reduce((s, x) => s + x), n.reduceRight((s, x) => s + x, ''), ['1', '2', '3'].map(parseInt), [...n.entries()][1], [...n.keys()])
console.log(Array.from({ length: 3 }, (_, i) => i * i), Array.from('ab'), Array.of(7), new Array(3), Array(3).fill(0), Array.isArray(n), [, 1].map((x) => x))
n.length = 2; n[4] = 5; delete n[0]
console.log(n, Object.keys(n), String([1, [2, 3], null]))
const seen = []
;[3, 1, 4, 1, 5, 9, 2].sort((x, y) => (seen.push(`${x}${y}`), x - y))
console.log(seen.join())
