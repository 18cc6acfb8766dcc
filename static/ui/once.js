/* global closest */
/* exported wireOnce */

/** Makes a double click do one thing, on every page. */
function wireOnce() {
  ignoreSecondClicks();
  sendFormsOnce();
}

/** The second click may also land on something that the first one brought. Only controls in data-repeats take it. */
function ignoreSecondClicks() {
  /** @type {HTMLElement | null} */
  let previous = null;
  addEventListener('click', (event) => {
    const control = closest(event, 'button, a, summary');
    const repeats = control === previous && control?.closest('[data-repeats]');
    if (control && event.detail > 1 && !repeats) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      previous = control;
    }
  }, { capture: true });
}

/** While the answer to a plain form is on its way, the same form is not sent again. */
function sendFormsOnce() {
  const patience = 10_000; // the person may have stopped the loading, which no event reports
  /** @type {WeakMap<EventTarget, number>} */
  let sent = new WeakMap();
  addEventListener('submit', (event) => {
    const form = event.target;
    if (event.defaultPrevented || !(form instanceof HTMLFormElement) || !form.matches('[method=post]')) return;
    if (event.timeStamp - (sent.get(form) ?? -Infinity) < patience) event.preventDefault();
    else sent.set(form, event.timeStamp);
  });
  addEventListener('pageshow', () => {
    sent = new WeakMap();
  });
}
