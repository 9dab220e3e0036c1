const value = { s: 'q"\n\u0001中', n: [1, NaN, undefined, () => {}], u: undefined, nested: { empty: {}, none: [] }, d: new Date(0), e: new Error('x') }
console.log(JSON.stringify(value))
console.log(JSON.stringify(value, ['nested', 'none'], 2))
console.log(JSON.stringify({ a: 1, b: { toJSON: (k) => k + '!' } }, (k, v) => (typeof v === 'number' ? v * 2 : v), '--'))
console.log(JSON.stringify(undefined), JSON.stringify(null), JSON.stringify('x'), JSON.stringify(new Map([[1, 2]])), JSON.stringify(Promise.resolve()))
value.self = value
try { JSON.stringify(value) } catch (e) { console.log(e.name) }
