/**
 * @file The playground's page.
 *
 * Each entry in the tab's history is a link, or names a draft in its state. A
 * page writes only to drafts that it began, so it can overwrite nobody's work.
 */

class Playground {
  editor = new Editor('#source');
  #guess = required('#guess', HTMLTextAreaElement);
  #host = required('#host', HTMLSelectElement);
  #files = required('#assume-files', HTMLInputElement);
  #menu = required('#examples', HTMLSelectElement);
  #discard = required('#discard', HTMLButtonElement);
  /** @type {Set<string>} */
  #ownDrafts = new Set();
  #hasRestored = false;
  #first = this.#puzzle;
  desk = new Desk(() => this.#run());

  constructor() {
    this.editor.box.oninput = this.#guess.oninput = () => this.#save();
    this.#host.onchange = this.#files.onchange = () =>
      this.#draft || !location.hash
        ? this.#save()
        : history.replaceState(null, '', toFragment(this.#puzzle));
    this.#menu.onchange = () => this.#open(this.#menu.value);
    // On a closed menu an arrow chooses at once, so none could pass the first.
    this.#menu.onkeydown = (event) => {
      if (!/^Arrow/.test(event.key) || !this.#menu.showPicker) return;
      event.preventDefault();
      this.#menu.showPicker();
    };
    this.#menu.onfocus = () => this.#listDrafts();
    this.#discard.onclick = () => this.#deleteDraft();
    required('#share', HTMLElement).onclick = () => this.#share();
    addEventListener('popstate', () => this.#restore());
    this.desk.engine.prepare();
    this.#restore();
  }

  /** @returns {string | undefined} */
  get #draft() {
    return history.state?.draft;
  }

  /** @returns {Puzzle} */
  get #puzzle() {
    return {
      source: this.editor.text,
      host: this.#host.value,
      assumesFiles: this.#files.checked,
      guess: this.#guess.value,
      waits: false,
    };
  }

  get #placeKey() {
    return `place ${toFragment(this.#puzzle)}`;
  }

  #listDrafts() {
    const group = required('#drafts', HTMLOptGroupElement);
    group.replaceChildren(
      ...listDrafts().map((key) => new Option(describeDraft(key), key)),
    );
    group.hidden = !group.hasChildNodes();
    this.#menu.value = '';
    this.#discard.hidden = !this.#draft;
  }

  #save() {
    const isOwn = this.#ownDrafts.has(this.#draft ?? '');
    const draft = (isOwn && this.#draft) || newDraftKey();
    const fragment = toFragment({ ...this.#puzzle, waits: true });
    if (!this.desk.keep(draft, fragment)) {
      history.replaceState(null, '', fragment);
    } else if (!isOwn || location.hash) {
      this.#ownDrafts.add(draft);
      history.replaceState({ draft }, '', location.pathname);
      this.#listDrafts();
    }
  }

  /** Returns what this entry of the history stands for. */
  #findPuzzle() {
    const draft = recallDraft(this.#draft ?? '');
    const link = draft ? undefined : fromFragment(location.hash);
    const [newest] = listDrafts();
    if (link) return link;
    if (!draft && newest) history.replaceState({ draft: newest }, '');
    return {
      ...(draft ?? recallDraft(newest ?? '') ?? this.#first),
      waits: true,
    };
  }

  #restore() {
    // A link within the page, such as "Skip to the text", changes no program.
    if (this.#hasRestored && /^#(?!code=)./.test(location.hash)) return;
    this.#hasRestored = true;
    this.desk.clear();
    try {
      const { source, host, assumesFiles, guess, waits } = this.#findPuzzle();
      this.editor.text = source;
      this.#host.value = host;
      this.#files.checked = assumesFiles;
      this.#guess.value = guess;
      const place = recall('sessionStorage', this.#placeKey);
      if (place || !waits) this.#runFrom(place);
    } catch (error) {
      if (!(error instanceof URIError)) throw error;
      this.desk.status.textContent =
        'This link is cut short, or is not percent-encoded UTF-8.';
    }
    this.#listDrafts();
  }

  /** @param {string | null} place */
  async #runFrom(place) {
    if (await this.desk.run(() => this.#run(place))) this.desk.focusOnResult();
  }

  /** @param {string} choice A draft's key, or an example's fragment. */
  #open(choice) {
    if (choice === '') return;
    if (choice.startsWith('#')) history.pushState(null, '', choice);
    else history.pushState({ draft: choice }, '', location.pathname);
    this.#restore();
  }

  #deleteDraft() {
    if (!confirm('Delete this draft? That cannot be undone.')) return;
    localStorage.removeItem(`loopbook-${this.#draft}`);
    history.replaceState(null, '', location.pathname);
    this.#restore();
  }

  /** @param {string | null} [place] Where the player was, before a reload. */
  async #run(place) {
    const { source, host, assumesFiles, guess } = this.#puzzle;
    const flags = [host && `--${host}`, assumesFiles ? '--assume-files' : '']
      .join(' ')
      .trim();
    const key = this.#placeKey;
    /** @type {Mark | undefined} */
    const mark = guess.trim()
      ? await this.desk.engine.call('mark_program_json', guess, source, flags)
      : undefined;
    const player = await this.desk.playProgram(source, flags, mark, (now) =>
      remember('sessionStorage', key, now),
    );
    if (mark) this.desk.mark(mark.result === 'right', mark.text);
    if (place) player.resume(place);
  }

  async #share() {
    // A question that came unanswered is passed on that way.
    const waits = location.hash.endsWith('&wait');
    const fragment = toFragment({ ...this.#puzzle, guess: '', waits });
    const link = new URL(fragment, location.href).href;
    const warning =
      location.protocol === 'file:'
        ? ' It leads to a file on this computer, so it will work nowhere else.'
        : '';
    try {
      await navigator.clipboard.writeText(link);
      this.desk.status.textContent = `Copied. The program is in the link itself.${warning}`;
    } catch {
      this.desk.status.textContent = `The link is in the address bar.${warning}`;
    }
    if (this.#draft) history.replaceState(history.state, '', fragment);
    else history.pushState(null, '', fragment);
  }
}
