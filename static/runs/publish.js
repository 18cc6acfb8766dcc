/* global callServer, closest, findOne, reportFailure, toast */
/* exported wirePublish */

/** Comforts for the page that offers a run's downloads and its embed. */
function wirePublish() {
  document.addEventListener('click', (event) => {
    const id = closest(event, '[data-copy-field]')?.dataset.copyField;
    if (id) copyField(/** @type {HTMLTextAreaElement} */ (findOne(`#${id}`)));
  });
  document.addEventListener('input', (event) => {
    const step = closest(event, '[data-embed-step]:valid');
    if (step instanceof HTMLInputElement && step.value) openEmbedAt(step.valueAsNumber);
  });
  // As a plain form, sharing leads to the list of runs. Here the snippet is what is wanted next.
  document.addEventListener('submit', (event) => {
    const form = closest(event, 'form[data-share-here]');
    if (!(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    callServer(form.action, { method: 'POST', body: new URLSearchParams({ shared: 'true' }) }).then(() => location.reload(), reportFailure);
  });
}

/** @param {number} step */
function openEmbedAt(step) {
  const snippet = /** @type {HTMLTextAreaElement} */ (findOne('#snippet'));
  const preview = /** @type {HTMLAnchorElement} */ (findOne('[data-embed-preview]'));
  [snippet.value, preview.href] = [snippet.value, preview.href].map((text) => text.replace(/step=\d+/, `step=${step}`));
}

/** @param {HTMLTextAreaElement} field */
async function copyField(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    toast('Copied.');
  } catch {
    toast('It is selected: copy it with your keyboard or menu.'); // the clipboard needs https or localhost
  }
}
