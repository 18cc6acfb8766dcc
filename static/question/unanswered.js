/* global closest, findAll, findOne */
/* exported askAgain, wireUnanswered */

/** Keeps a press of Check from using a try before the student has chosen anything. The server refuses that too. */
function wireUnanswered() {
  document.addEventListener('change', (event) => {
    const box = closest(event, '[data-question] [type="checkbox"]');
    if (!(box instanceof HTMLInputElement) || !box.form) return;
    // "None of these" and the options exclude each other.
    for (const other of box.form.querySelectorAll('input')) if (other.name !== box.name) other.checked = false;
  });
  document.addEventListener('submit', (event) => {
    const form = closest(event, 'form[data-question]');
    const missing = form ? whatIsMissing(form) : '';
    form?.querySelector('[data-unanswered]')?.remove();
    if (!form || !missing) return;
    askAgain(form, missing);
    form.querySelector('.none-of-these')?.classList.add('offered');
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}

/**
 * Says beside a question why its answer was not taken. What the student typed stays, and the verdict on an earlier try goes.
 * @param {HTMLElement} form
 * @param {string} reason
 */
function askAgain(form, reason) {
  const note = Object.assign(document.createElement('p'), { className: 'problem', role: 'alert' });
  note.textContent = reason.charAt(0).toUpperCase() + reason.slice(1).replace(/\.?$/, '.');
  note.dataset.unanswered = '';
  for (const earlier of findAll('fieldset > .why, .actions [data-verdict]', form)) earlier.remove();
  findOne('fieldset', form).append(note);
}

/**
 * @param {HTMLElement} form
 * @returns {string} empty if it has an answer
 */
function whatIsMissing(form) {
  if (form.querySelector('[name="none"]') && !form.querySelector(':checked')) return 'Pick at least one option, or “None of these”.';
  const places = findAll('.ordering select', form).map((list) => /** @type {HTMLSelectElement} */ (list).value);
  const unmoved = places.length > 0 && places.every((option, row) => option === String(row));
  return unmoved ? 'These are shuffled. Move them into order first.' : '';
}
