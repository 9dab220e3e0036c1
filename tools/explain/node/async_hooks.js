// AsyncLocalStorage and AsyncResource. `own` has chapter 19's functions.
'use strict';
const own = this;

const later = (fn, self, given) => () => own.call(own.needFunction(fn), self, ...given);

class AsyncResource {
  #snapshot = own.take();

  constructor(type) {
    own.needArgument('type', 'string', type);
    own.seal(this, 'AsyncResource');
  }
  runInAsyncScope(fn, self, ...given) { return own.runIn(this.#snapshot, later(fn, self, given)); }
  emitDestroy() { return this; }

  bind(fn, self) {
    const resource = this;
    const { length } = own.needArgument('fn', 'function', fn);
    function bound(...given) {
      return resource.runInAsyncScope(fn, self === undefined ? this : self, ...given);
    }
    return Object.defineProperty(bound, 'length', { value: length });
  }
  static bind(fn, type, self) { return new AsyncResource(type || 'bound').bind(fn, self); }
}

class AsyncLocalStorage {
  #storage;
  #name;

  constructor(options = {}) {
    if (options === null || typeof options !== 'object') {
      own.refuse('an AsyncLocalStorage whose options are not an object');
    }
    this.#storage = own.newStorage(options.defaultValue);
    this.#name = options.name === undefined ? '' : `${options.name}`;
  }
  get name() { return this.#name; }
  getStore() { return own.get(this.#storage); }
  enterWith(store) { own.enter(this.#storage, store); }
  disable() { own.disable(this.#storage); }
  exit(fn, ...given) { return this.run(undefined, fn, ...given); }

  // Given the value that it has already, Node puts nothing back afterwards.
  run(store, fn, ...given) {
    const errand = later(fn, null, given);
    return Object.is(this.getStore(), store) ? errand() : own.run(this.#storage, errand, store);
  }
  static bind(fn) { return AsyncResource.bind(fn); }
  static snapshot() { return AsyncResource.bind((fn, ...given) => fn(...given)); }
}

return own.seal({ AsyncLocalStorage, AsyncResource }, 'async_hooks');
