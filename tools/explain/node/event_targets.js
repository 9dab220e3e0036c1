// AbortController, with as much of its signal as timers/promises needs.
'use strict';
const own = this;

class DOMException extends Error { name = 'AbortError'; code = 20; }
let fire;

class AbortSignal {
  aborted = false;
  reason;
  #listeners = [];
  #handler = null;
  static { fire = (signal) => signal.#fire(); }

  #fire() {
    const event = own.seal({ type: 'abort', target: this }, 'Event');
    try {
      for (const listener of [...this.#listeners]) {
        if (this.#listeners.includes(listener)) listener.call(this, event);
      }
    } catch { own.refuse('a throw from an abort listener'); }
  }
  get onabort() { return this.#handler; }
  set onabort(handler) {
    if (!this.#handler) this.#listeners.push((event) => this.#handler?.(event));
    this.#handler = handler;
  }
  addEventListener(type, listener) {
    if (type === 'abort' && !this.#listeners.includes(listener)) this.#listeners.push(listener);
  }
  removeEventListener(type, listener) {
    this.#listeners = this.#listeners.filter((each) => type !== 'abort' || each !== listener);
  }
  throwIfAborted() { if (this.aborted) throw this.reason; }
}

return class AbortController {
  signal = own.seal(new AbortSignal(), 'AbortSignal');
  abort(reason = new DOMException('This operation was aborted')) {
    if (!this.signal.aborted) fire(Object.assign(this.signal, { aborted: true, reason }));
  }
};
