console.log(1 + '2', '3' * '4', [] + {}, [1, 2] + 1, null + 1, undefined + 1, true + true, +'', +' 0x1f ', +'1e3', +'1px')
console.log(7 % -3, -7 % 3, 2 ** 3 ** 2, 1 / 0, -1 / 0, 0 / 0, -0, 0.1 + 0.2, 1e21, 1e-7, 123456789012345680000, 1_000)
console.log(5 & 3, 5 | 3, 5 ^ 3, ~5, 1 << 31, -8 >> 1, -8 >>> 28, 2 ** 32 | 0, 0b11, 0o17, .5, 5.)
console.log(null == undefined, null == 0, '1' == 1, [] == false, NaN == NaN, '' === '', 'b' > 'a', '10' < '9', 10 < '9', null >= 0)
console.log(0 || 'or', 0 ?? 'no', null ?? 'yes', 1 && 2, !'', void 0, typeof null, typeof (() => {}), (1, 2), 1?.5:2)
let a = null, o = { n: 1, f() { return this.n } }
a ??= 1; a ||= 2; a &&= 3; a **= 2; a %= 5; o.n += 2; o.m ??= 'new'; o.n ||= 0
console.log(a, o.n++, ++o.n, o['n']--, o, a++ + ++a)
console.log(o.x?.y.z, o.f?.(), o.g?.(), o?.['n'], null?.[1], 'n' in o, delete o.n, 'n' in o, o instanceof Object)
const money = { valueOf: () => 42, toString: () => 'money' }
console.log(money + 1, `${money}`, money > 41, [money] + '', `a${`b${1 + 1}`}c${{}.x}`)
console.log('\x41\u0042\u{43}\t|', 'a\
b', '😀'.length, '中文'.length)
