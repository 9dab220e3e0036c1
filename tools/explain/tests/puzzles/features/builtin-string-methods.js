const s = '  Hello, 世界 hello  '
const t = s.trim()
console.log([s.trimStart(), s.trimEnd(), t.toUpperCase(), t.toLowerCase(), t.length, t[7], t.at(-1), t.charAt(99), t.charCodeAt(7)])
console.log(t.indexOf('llo'), t.indexOf('llo', 3), t.lastIndexOf('l'), t.includes('世'), t.startsWith('ello', 1), t.endsWith('Hello', 5))
console.log([t.slice(-5), t.substring(5, 1), t.substr(7, 2), t.slice(3, 1), 'ab'.repeat(2), '5'.padStart(3, '0'), '5'.padEnd(4, 'xy'), 'a'.concat(1, 2)])
console.log('a,b,,c'.split(','), 'abc'.split(''), 'abc'.split(), ''.split(','), ''.split(''), 'a b c'.split(' ', 2))
console.log('a-b-c'.replace('-', '+'), 'a-b-c'.replaceAll('-', (m, i) => i), String(null), String(Symbol('s')), String.fromCharCode(72, 105))
