/** @file A prediction or an incident, done on its own page. */

/**
 * @typedef {object} Exercise
 * @property {string} name Its folder's.
 * @property {string} file What `learn` grades.
 * @property {string} stub
 * @property {string} judge A prediction's key, in hexadecimal, or an incident's checker.
 */

class ExercisePage {
  /** @type {Exercise} */
  #exercise = JSON.parse(required('#exercise', HTMLElement).textContent ?? '');
  #isIncident = this.#exercise.file.endsWith('.js');
  #editor = this.#isIncident ? new Editor('#answer') : undefined;
  #box = required('#answer', HTMLTextAreaElement);
  desk = new Desk(() => (this.#isIncident ? this.#grade() : this.#mark()));

  constructor() {
    const restart = document.querySelector('#restart');
    this.#box.oninput = () => this.#save(false);
    required('#save', HTMLElement).onclick = () => this.#download();
    restart?.addEventListener('click', () => this.#restart());
    this.#show(this.#exercise.stub);
    this.#follow();
    // Another tab's typing shows here at once, so this one cannot undo it.
    addEventListener('storage', ({ key }) => {
      if (key?.endsWith(this.#exercise.name)) this.#follow();
    });
    addEventListener(
      'pageshow',
      ({ persisted }) => persisted && this.#follow(),
    );
  }

  /** @param {string} text */
  #show(text) {
    if (text !== this.#box.value) this.desk.clear();
    if (this.#editor) this.#editor.text = text;
    else this.#box.value = text;
  }

  #follow() {
    const work = recallWork(this.#exercise.name);
    if (work) this.#show(work.text);
    if (stateOfWork(this.#exercise.name) === 'solved') {
      this.desk.mark(true, 'You have solved this one.');
    }
  }

  /** @param {boolean} hasPassed */
  #save(hasPassed) {
    const { name } = this.#exercise;
    const text = this.#box.value;
    const passed = hasPassed ? text : recallWork(name)?.passed;
    const isKept = this.desk.keep(
      `work ${name}`,
      JSON.stringify({ text, passed }),
    );
    onbeforeunload = isKept ? null : (event) => event.preventDefault();
    showProgress();
  }

  #restart() {
    if (!confirm('Start again? What you have typed here will be gone.')) return;
    this.#show(this.#exercise.stub);
    this.#save(false);
  }

  #download() {
    const { name, file } = this.#exercise;
    const text = encodeURIComponent(
      `${this.#box.value.toWellFormed().trimEnd()}\n`,
    );
    const href = `data:application/octet-stream,${text}`;
    element('a', { href, download: file }).click();
    this.desk.status.textContent = `For learn to grade it, put ${file} in exercises/${name}/.`;
  }

  async #mark() {
    const digits = this.#exercise.judge.match(/\w\w/g) ?? [];
    const key = Uint8Array.from(digits, (pair) => parseInt(pair, 16));
    const { result, text, rule } = await this.desk.engine.call(
      'mark_key_json',
      this.#box.value,
      new TextDecoder().decode(key),
    );
    this.desk.mark(result === 'right', text, rule && `The rule: ${rule}.`);
    if (result === 'right') this.#save(true);
  }

  async #grade() {
    const verdict = await this.desk.engine.call(
      'incident_json',
      this.#box.value,
      this.#exercise.judge,
    );
    const { result, summary, problem, line } = verdict;
    const story = element(
      'ol',
      {},
      ...verdict.story.map((/** @type {string} */ clause) =>
        element('li', {}, clause),
      ),
    );
    this.desk.mark(
      result === 'pass',
      element(
        'strong',
        {},
        `${result.toUpperCase()}${summary && ` (${summary})`}`,
      ),
      verdict.rule && `The rule: ${verdict.rule}.`,
      verdict.scenario && `The scenario: ${verdict.scenario}.`,
      story.hasChildNodes() ? story : '',
      problem && (line > 0 ? `Line ${line}: ${problem}` : problem),
      verdict.printed && element('pre', {}, verdict.printed),
    );
    if (verdict.recording) this.desk.play(verdict.recording).resume('0 0');
    if (result === 'pass') this.#save(true);
  }
}
