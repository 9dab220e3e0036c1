// A page's MessageChannel and MutationObserver, and a document whose nodes are
// only something to change or click. browser.c does the scheduling.
'use strict';
const own = this;
const { Event, EventTarget, addHandler, callsFor, parents } = own.targets();

class MessagePort extends EventTarget {
  #peer;
  #early = []; // The messages that wait for it to start.
  #isClosed = false;

  constructor(peer) {
    super();
    addHandler(this, 'message', () => this.start());
    if (peer) { this.#peer = peer; peer.#peer = this; }
  }
  close() { this.#isClosed = true; }
  start() {
    this.#early?.forEach((step) => own.postMessage(step));
    this.#early = null;
  }
  postMessage(message) {
    const data = typeof message === 'object' ? JSON.parse(JSON.stringify(message)) : message;
    const port = this.#peer;
    let calls;
    const step = () => {
      calls ??= callsFor(port, Object.assign(new Event('message'), { data }));
      const call = port.#isClosed ? undefined : calls.next().value;
      if (call?.isLast === false) own.again();
      call?.();
    };
    if (this.#isClosed) return;
    if (port.#early) port.#early.push(step);
    else own.postMessage(step);
  }
}

window.MessageChannel = class MessageChannel {
  port1 = own.seal(new MessagePort(), 'MessagePort');
  port2 = own.seal(new MessagePort(this.port1), 'MessagePort');
};

let watches = [];

window.MutationObserver = class MutationObserver {
  #records = [];
  #report;

  constructor(callback) {
    this.#report = own.watch(() => this.#records.length && callback(this.takeRecords(), this));
  }
  observe(node, options) {
    const known = ['attributes', 'characterData', 'childList'];
    const other = Object.keys(options).find((key) => options[key] && !known.includes(key));
    if (other) own.refuse(`observing with ${other}`);
    const note = (record) => { this.#records.push(record); this.#report(); };
    watches = watches.filter((each) => each.observer !== this || each.node !== node);
    watches.push({ node, options, note, observer: this });
  }
  takeRecords() { return this.#records.splice(0); }
  disconnect() {
    this.#records = [];
    watches = watches.filter((each) => each.observer !== this);
  }
};

function change(target, type) {
  for (const { node, options, note } of watches) {
    if (node === target && options[type]) note(own.seal({ type, target }, 'MutationRecord'));
  }
}

/** `type` is the kind of change that it is to set the node's text. */
function makeNode(type, text) {
  const attributes = new Map();
  const accessor = { get: () => text, set(value) { text = `${value}`; change(this, type); } };
  const isText = type === 'characterData';
  const node = isText ? Object.defineProperty({}, 'data', accessor) : Object.assign(new EventTarget(), {
    getAttribute: (name) => attributes.get(name) ?? null,
    setAttribute(name, value) { attributes.set(name, `${value}`); change(this, 'attributes'); },
    appendChild(child) {
      text += child.textContent;
      parents.set(child, this);
      change(this, type);
      return child;
    },
    click() { this.dispatchEvent(new Event('click', { bubbles: true, cancelable: true })); },
  });
  if (!isText) addHandler(node, 'click');
  for (const name of isText ? [] : ['id', 'title']) {
    Object.defineProperty(node, name, {
      get: () => attributes.get(name) ?? '', set(value) { node.setAttribute(name, value); } });
  }
  return own.seal(Object.defineProperty(node, 'textContent', accessor), 'Node');
}

window.document = own.seal({
  body: makeNode('childList', ''),
  createElement: () => makeNode('childList', ''),
  createTextNode: (text) => makeNode('characterData', `${text}`),
}, 'document');
