/** @file Drives one tab of headless Chromium through its debugging pipe. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';

export class Browser {
  /** @type {string[]} Exceptions, failed loads and console errors. */
  errors = [];
  /** @type {Map<number, (message: any) => void>} */
  #replies = new Map();
  /** @type {string | undefined} */
  #session;
  #lastId = 0;
  #unread = '';
  #onLoad = () => {};

  /**
   * @param {string} program
   * @param {string} profile A folder for the browser's own files.
   */
  constructor(program, profile) {
    const flags = [
      '--headless',
      '--remote-debugging-pipe',
      '--disable-background-networking',
      `--user-data-dir=${profile}`,
      // Chromium will not start its sandbox for root, which CI often is.
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ];
    this.child = spawn(program, flags, {
      stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
    });
    const pipes = /** @type {import('node:stream').Duplex[]} */ ([
      ...this.child.stdio,
    ]);
    this.commands = pipes[3];
    pipes[4].setEncoding('utf8').on('data', (/** @type {string} */ text) => {
      const messages = (this.#unread + text).split('\0');
      this.#unread = messages.pop() ?? '';
      messages.forEach((message) => this.#receive(JSON.parse(message)));
    });
  }

  /** @param {any} message */
  #receive(message) {
    const { id, method, params } = message;
    this.#replies.get(id)?.(message);
    if (method === 'Page.loadEventFired') this.#onLoad();
    if (
      method === 'Runtime.exceptionThrown' ||
      (method === 'Log.entryAdded' && params.entry.level === 'error') ||
      (method === 'Runtime.consoleAPICalled' && params.type === 'error')
    ) {
      this.errors.push(JSON.stringify(params));
    }
  }

  /**
   * @param {string} method
   * @returns {Promise<any>}
   */
  send(method, params = {}) {
    const id = ++this.#lastId;
    const command = { id, method, params, sessionId: this.#session };
    this.commands.write(`${JSON.stringify(command)}\0`);
    return new Promise((resolve, reject) => {
      this.#replies.set(id, ({ result, error }) =>
        error ? reject(new Error(error.message)) : resolve(result),
      );
    });
  }

  async openTab() {
    const tab = await this.send('Target.createTarget', { url: 'about:blank' });
    const link = await this.send('Target.attachToTarget', {
      ...tab,
      flatten: true,
    });
    this.#session = link.sessionId;
    for (const domain of ['Page', 'Runtime', 'Log']) {
      await this.send(`${domain}.enable`);
    }
  }

  /**
   * Waits for the page that `action` leads to.
   * @param {() => Promise<unknown>} action
   */
  async load(action) {
    const loaded = new Promise((resolve) => (this.#onLoad = () => resolve(0)));
    await action();
    await loaded;
  }

  /** @param {string} expression */
  async evaluate(expression) {
    const options = { expression, returnByValue: true, awaitPromise: true };
    const { result, exceptionDetails } = await this.send(
      'Runtime.evaluate',
      options,
    );
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  /** @param {string} key */
  async press(key) {
    await this.send('Input.dispatchKeyEvent', { type: 'keyDown', key });
  }

  async close() {
    this.#session = undefined;
    this.send('Browser.close');
    await once(this.child, 'exit');
  }
}
