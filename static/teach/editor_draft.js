/* global findOne, reportFailure */
/* exported Draft */

/** @typedef {{do: string, file: string, path: string[], value: string}} Edit */
/** @typedef {{file: string, line: number, path: string[], message: string}} Problem */
/** @typedef {{revision: number, html: string, loads: boolean, problems: Problem[], added: string[] | null, before: Record<string, string>}} Saved */

const TYPING_PAUSE = 500;
const RETRY_PAUSE = 3000;
const CHANGED_ELSEWHERE = 409;

/** Sends edits one at a time, each against the revision that the last one made. */
class Draft {
  /**
   * @param {HTMLElement} root
   * @param {(saved: Saved, reshaped: boolean) => void} show
   */
  constructor(root, show) {
    this.root = root;
    this.show = show;
    this.revision = Number(root.dataset.revision);
    /** What has been typed and not yet saved: the latest text of each field. @type {Map<string, Edit>} */
    this.typed = new Map();
    /** The files as they were before each change. @type {{place: string, files: Record<string, string>}[]} */
    this.history = [];
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
    this.timer = 0;
    this.stale = false;
    addEventListener('beforeunload', (event) => this.unsaved && !this.stale && event.preventDefault());
  }

  /** @returns {boolean} */
  get unsaved() {
    return this.typed.size > 0;
  }

  /** @param {string} words */
  say(words) {
    findOne('[data-saved]', this.root).textContent = words;
    findOne('[data-undo]', this.root).ariaDisabled = String(this.history.length === 0);
  }

  /** @param {Edit} edit */
  type(edit) {
    this.typed.set(edit.file + edit.path.join('\n'), edit);
    if (this.stale) return;
    this.say('Saving…');
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), TYPING_PAUSE);
  }

  /**
   * Saves what has been typed. What cannot be saved stays, and is tried again.
   * @returns {Promise<unknown>}
   */
  flush() {
    this.queue = this.queue.then(async () => {
      for (const [place, edit] of this.typed) {
        const saved = await this.send(edit, place);
        if (this.typed.get(place) === edit) this.typed.delete(place);
        if (!this.unsaved) this.show(saved, false);
      }
      if (this.unsaved) this.timer = setTimeout(() => this.flush(), TYPING_PAUSE);
      else this.say('Saved');
    }).catch((error) => {
      this.say(`Not saved: ${error.message}`);
      if (!this.stale) this.timer = setTimeout(() => this.flush(), RETRY_PAUSE);
    });
    return this.queue;
  }

  /**
   * Makes changes that add, remove or move fields. The form is held still meanwhile, since its paths are about to change.
   * @param {...Edit} edits
   * @returns {Promise<Saved | undefined>}
   */
  reshape(...edits) {
    const form = findOne('[data-part="form"]', this.root);
    form.inert = true;
    const done = this.flush().then(async () => {
      if (this.unsaved) throw new Error('what you typed has not been saved yet');
      let saved;
      for (const edit of edits) saved = await this.send(edit, edit.do === 'source' ? undefined : '');
      if (saved) this.show(saved, true);
      this.say('Saved');
      return saved;
    }).catch((error) => void reportFailure(error)).finally(() => {
      form.inert = false;
    });
    this.queue = done;
    return done;
  }

  async undo() {
    await this.flush();
    const files = Object.entries(this.history.pop()?.files ?? {});
    await this.reshape(...files.map(([file, value]) => ({ do: 'source', file, path: [], value })));
  }

  /** @param {HTMLFormElement} form */
  async upload(form) {
    await this.flush();
    const body = new FormData(form);
    body.set('revision', String(this.revision));
    await this.post(form.action, body);
    history.replaceState(null, '', '#above'); // the preview then opens on the image
    location.reload();
  }

  /**
   * @param {Edit} edit
   * @param {string} [place] a field, whose run of keystrokes is undone as one; '' for another change; absent for an undo
   * @returns {Promise<Saved>}
   */
  async send(edit, place) {
    const tab = `?page=${encodeURIComponent(this.root.dataset.page ?? '')}${this.root.querySelector('[data-source]') ? '&source' : ''}`;
    const saved = await this.post(`${this.root.dataset.editor}/edit${tab}`, JSON.stringify({ ...edit, revision: this.revision }));
    this.revision = saved.revision;
    const latest = this.history.at(-1);
    if (place && latest?.place === place) latest.files = { ...saved.before, ...latest.files };
    else if (place !== undefined && Object.keys(saved.before).length > 0) this.history.push({ place, files: saved.before });
    return saved;
  }

  /**
   * @param {string} address
   * @param {BodyInit} body
   * @returns {Promise<Saved>}
   */
  async post(address, body) {
    const response = await fetch(address, { method: 'POST', body }).catch(() => {
      throw new Error('the server cannot be reached');
    });
    const answer = await response.json().catch(() => ({}));
    if (response.status === CHANGED_ELSEWHERE) {
      this.stale = true;
      this.root.classList.add('stale');
      this.say('Not saved: this lesson has been changed in another tab. Copy what you need, then reload.');
      throw new Error('this lesson has been changed in another tab. Copy what you need, then reload');
    }
    if (!response.ok) throw new Error(answer.error ?? `the server answered ${response.status}`);
    return answer;
  }
}
