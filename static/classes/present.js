/* global callServer, closest, findAll, reportFailure, socketTo, stayConnected */
/* exported wireClass, wirePresenting */

/** @type {Record<string, string>} */
const PRESENTER_KEYS = {
  ArrowRight: 'next', ArrowDown: 'next', PageDown: 'next', ' ': 'next',
  ArrowLeft: 'back', ArrowUp: 'back', PageUp: 'back',
  b: 'again', B: 'again', '.': 'again', u: 'undo', U: 'undo',
};

/** Sends a presenter's moves in the order that they were made. Each names the state that it was made from. */
class MoveQueue {
  /** @param {HTMLElement} live */
  constructor(live) {
    this.live = live;
    /** @type {Promise<unknown>} */
    this.moving = Promise.resolve();
    this.reached = 0; // by this page's last move, which the screen may not show yet
  }

  /** @returns {string} */
  get shown() {
    return this.live.dataset.state ?? '';
  }

  /**
   * A move without "from" goes on from the move before it, so that a clicker can be pressed faster than the screen is drawn.
   * @param {URLSearchParams} body
   * @param {() => void} [done]
   * @param {(error: Error) => void} [failed]
   */
  send(body, done, failed = reportFailure) {
    // Hands that were typed but not yet shown must not be stepped past.
    const hands = [...this.live.querySelectorAll('input')].filter((input) => input.name === 'hands');
    if (body.get('move') === 'next' && hands.some((input) => input.value !== input.defaultValue)) {
      body.set('move', 'hands');
      for (const input of hands) body.append('hands', input.value);
    }
    if (body.get('move') === 'hands') for (const input of hands) input.defaultValue = input.value;
    this.moving = this.moving.then(async () => {
      if (!body.has('from') && this.shown) body.set('from', String(Math.max(this.reached, Number(this.shown))));
      try {
        this.reached = (await callServer(this.live.dataset.sendsTo ?? '', { method: 'POST', body })).state ?? 0;
        done?.();
      } catch (error) {
        failed(/** @type {Error} */ (error));
      }
    });
  }
}

/**
 * Takes the presenter's moves from buttons and from a clicker.
 * @param {HTMLElement} live
 */
function wirePresenting(live) {
  const queue = new MoveQueue(live);
  // What the mouse presses does not keep the focus, or Space would press it again. This also covers a click that is ignored.
  live.addEventListener('mouseup', () => findAll(':is(button, a, summary):focus', live)[0]?.blur());
  live.addEventListener('submit', (event) => {
    const form = closest(event, '[data-presenting]');
    if (!(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    const body = new URLSearchParams(queue.shown ? { from: queue.shown } : {});
    new FormData(form, event.submitter).forEach((value, name) => body.append(name, String(value)));
    queue.send(body, () => {
      for (const field of findAll('input, textarea, [value="ask"]', form)) field.blur(); // so that the keys present again
      if (!form.matches('[data-clears]')) return;
      form.reset();
      form.closest('details')?.removeAttribute('open');
    });
  });
  document.addEventListener('keydown', (event) => {
    const move = PRESENTER_KEYS[event.key];
    const typing = closest(event, 'input, textarea') && !event.key.startsWith('Page');
    const pressing = event.key === ' ' && closest(event, 'button, summary'); // reached with the Tab key
    if (!move || typing || pressing || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // A held key would open a vote and close it again.
    if (!event.repeat) queue.send(new URLSearchParams({ move }), undefined, move === 'again' ? () => {} : reportFailure);
  });
  findAll('[data-full-screen]', live)[0]?.addEventListener('click', () => document.documentElement.requestFullscreen());
}

/**
 * Tells a student on their class's page when a lecture begins or ends.
 * @param {HTMLElement} notice
 */
function wireLectureNotice(notice) {
  const unseen = document.createElement('p'); // the rest of the page works without a connection
  stayConnected(notice.dataset.lectureNotice ?? '', unseen, ({ parts }) => {
    if (parts && parts.notice !== notice.innerHTML) notice.innerHTML = parts.notice;
  });
}

/** Gives a new class this browser's time zone, keeps the notice of a lecture current, and runs the test of a room. */
function wireClass() {
  findAll('[data-lecture-notice]').forEach(wireLectureNotice);
  for (const field of findAll('[data-own-zone]')) field.setAttribute('value', Intl.DateTimeFormat().resolvedOptions().timeZone);
  for (const result of findAll('[data-room-test]')) {
    const socket = socketTo(result.dataset.roomTest ?? '');
    socket.onclose = () => (result.textContent = '✕ Live connections do not get through, so screens could not follow. A proxy must pass websockets on.');
    socket.onmessage = () => {
      socket.onclose = null;
      result.textContent = '✓ Live connections work. This device can follow a lecture and vote.';
    };
  }
}
