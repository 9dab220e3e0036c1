/** @file Runs the tools' C in a worker, so that no program can hold up the page. */

/**
 * Set by playground-engine.js. All of the engine is inside this function, so
 * that its text can go to a worker, which from `file://` can load no file.
 * @type {() => () => Promise<{callForJson(name: string, inputs: unknown[]): string}>}
 */
var wrappedEngine;

/**
 * The whole of the worker. It is sent as text, so it can use nothing round it.
 * @param {typeof wrappedEngine} unwrap
 */
function serveCalls(unwrap) {
  const ready = unwrap()();
  onmessage = async ({ data: { name, inputs } }) => {
    try {
      postMessage({ json: (await ready).callForJson(name, inputs) });
    } catch (error) {
      postMessage({
        failure: `This browser could not finish the run: ${error}`,
      });
    }
  };
}

/**
 * Fetches the engine, and gives the address of a worker's script. It waits for
 * the rest of the page too, since a result needs the player.
 * @returns {Promise<string>}
 */
async function fetchEngine() {
  if (!document.documentElement.classList.contains('complete')) {
    await new Promise((resolve) =>
      addEventListener('DOMContentLoaded', resolve),
    );
  }
  await new Promise((onload, reject) => {
    const src = `${siteRoot}playground-engine.js`;
    const onerror = () =>
      reject(new Error('The engine could not be fetched. Try again.'));
    document.head.append(element('script', { src, onload, onerror }));
  });
  const text = `(${serveCalls})(${wrappedEngine})`;
  return URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
}

class Engine {
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** @type {string | undefined} */
  #script;
  /** @type {((error: Error) => void) | undefined} Ends the call in progress. */
  #reject;

  /** Gets a worker ready. If that fails, the next call tries afresh. */
  prepare() {
    if (!this.#worker) {
      const start = async () =>
        new Worker((this.#script ??= await fetchEngine()));
      this.#worker = start();
      this.#worker.catch(() => (this.#worker = undefined));
    }
    return this.#worker;
  }

  /**
   * Rejects the call in progress, if there is one.
   * @param {string} reason
   */
  stop(reason) {
    if (!this.#reject) return;
    this.#reject(new Error(reason));
    this.#reject = undefined;
    if (this.#script) {
      this.#worker?.then((worker) => worker.terminate());
      this.#worker = undefined;
    }
  }

  /**
   * Calls a function of explain.h or practice.h, and parses its JSON.
   * @param {string} name
   * @param {(string | number)[]} inputs
   * @returns {Promise<any>}
   */
  call(name, ...inputs) {
    this.stop('A newer run took over.');
    return new Promise((resolve, reject) => {
      if (inputs.some((input) => String(input).includes('\0'))) {
        throw new Error('This is not text: it holds a zero byte.');
      }
      this.#reject = reject;
      this.prepare().then((worker) => {
        if (this.#reject !== reject) return;
        worker.onerror = () => this.stop('The engine could not be started.');
        worker.onmessage = ({ data: { json, failure } }) => {
          if (this.#reject !== reject) return;
          if (failure) return this.stop(failure);
          this.#reject = undefined;
          resolve(JSON.parse(json));
        };
        worker.postMessage({ name, inputs });
      }, reject);
    });
  }
}
