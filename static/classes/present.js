/* global callServer, closest, findAll, reportFailure, socketTo */
/* exported wireClass, wirePresenting */

/**
 * Sends the presenter's moves, from buttons and from a clicker, in the order that they were made.
 * @param {HTMLElement} live
 */
function wirePresenting(live) {
  /** @type {Promise<unknown>} */
  let moving = Promise.resolve();
  /**
   * @param {URLSearchParams} body
   * @param {() => void} [done]
   * @param {(error: Error) => void} [failed]
   */
  const send = (body, done, failed = reportFailure) => {
    // Hands that were typed but not yet shown must not be stepped past.
    const hands = [...live.querySelectorAll('input')].filter((input) => input.name === 'hands');
    if (body.get('move') === 'next' && hands.some((input) => input.value !== input.defaultValue)) {
      body = new URLSearchParams([['move', 'hands'], ...hands.map((input) => ['hands', input.value])]);
    }
    if (body.get('move') === 'hands') for (const input of hands) input.defaultValue = input.value;
    moving = moving.then(() => callServer(live.dataset.sendsTo ?? '', { method: 'POST', body })).then(done, failed);
  };
  live.addEventListener('submit', (event) => {
    const form = closest(event, '[data-presenting]');
    if (!(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    const body = new URLSearchParams();
    new FormData(form, event.submitter).forEach((value, name) => body.append(name, String(value)));
    send(body, () => {
      if (!form.matches('[data-clears]')) return;
      form.reset();
      form.closest('details')?.removeAttribute('open');
    });
  });
  /** @type {Record<string, string>} */
  const moves = { ArrowRight: 'next', ArrowDown: 'next', PageDown: 'next', ArrowLeft: 'back', ArrowUp: 'back', PageUp: 'back', b: 'again', B: 'again', '.': 'again' };
  document.addEventListener('keydown', (event) => {
    const move = event.key === ' ' && !closest(event, 'button, a, summary') ? 'next' : moves[event.key];
    const typing = closest(event, 'input, textarea') && !event.key.startsWith('Page');
    if (!move || typing || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // A held key would open a vote and close it again.
    if (!event.repeat) send(new URLSearchParams({ move }), undefined, move === 'again' ? () => {} : reportFailure);
  });
  findAll('[data-full-screen]', live)[0]?.addEventListener('click', () => document.documentElement.requestFullscreen());
}

/** Gives a new class this browser's time zone, and runs the test of a room. */
function wireClass() {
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
