const a = {}, b = () => {};
const map = new WeakMap([[a, 1]]);
const set = new WeakSet([b]);
console.log(map.get(a), map.get(b), map.has(1), map.set(b, 2) === map, map.get(b));
console.log(map.delete(a), map.delete(a), map.size, map instanceof Map);
console.log(set.has(a), set.add(a).has(a), set.delete(b), set.has(b));
for (const add of [() => map.set('a', 1), () => set.add(null)]) {
  try { add(); } catch (error) { console.log(error.name, error.message); }
}
