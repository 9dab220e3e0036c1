/** @file A text box for code, with the line numbers that messages speak of. */

class Editor {
  #gutter = element('pre', { className: 'gutter', ariaHidden: 'true' });

  /** @param {string} selector A text area's. */
  constructor(selector) {
    this.box = required(selector, HTMLTextAreaElement);
    this.box.before(this.#gutter);
    this.box.addEventListener('input', () => this.#number());
    this.box.onscroll = () => (this.#gutter.scrollTop = this.box.scrollTop);
    this.#number();
  }

  get text() {
    return this.box.value;
  }

  set text(text) {
    if (text !== this.box.value) this.box.value = text;
    this.#number();
  }

  #number() {
    const numbers = this.text.split('\n').map((_, index) => index + 1);
    this.#gutter.textContent = numbers.join('\n');
    this.#gutter.scrollTop = this.box.scrollTop;
  }
}
