// WeakMap and WeakSet. Nothing is collected during a run, so each can be strong.
'use strict';
const own = this;

function needKey(key, where) {
  if (typeof key === 'symbol') own.refuse('a symbol as a weak key');
  if (key === null || (typeof key !== 'object' && typeof key !== 'function'))
    throw new TypeError(`Invalid value used ${where}`);
  return key;
}

class WeakMap {
  #map = new Map();

  constructor(entries) {
    own.seal(this, 'WeakMap/WeakSet');
    for (const entry of entries ?? []) this.set(entry[0], entry[1]);
  }
  get(key) { return this.#map.get(key); }
  has(key) { return this.#map.has(key); }
  delete(key) { return this.#map.delete(key); }
  set(key, value) { this.#map.set(needKey(key, 'as weak map key'), value); return this; }
}

class WeakSet {
  #set = new Set();

  constructor(values) {
    own.seal(this, 'WeakMap/WeakSet');
    for (const value of values ?? []) this.add(value);
  }
  has(value) { return this.#set.has(value); }
  delete(value) { return this.#set.delete(value); }
  add(value) { this.#set.add(needKey(value, 'in weak set')); return this; }
}

return { WeakMap, WeakSet };
