/* global findOne */
/* exported wireImport */

/** @typedef {{doing?: string, done?: number, of?: number, html?: string, error?: string}} ImportNews */

/** @param {HTMLElement} form */
function wireImport(form) {
  const picker = /** @type {HTMLInputElement} */ (findOne('[type=file]', form));
  const pasted = /** @type {HTMLTextAreaElement} */ (findOne('textarea', form));
  /** @param {FileList | null | undefined} files */
  const takeFiles = (files) => {
    if (files?.length) importBlobs(form, [...files]);
    picker.value = '';
  };
  picker.multiple = true; // a plain form sends only one
  picker.addEventListener('change', () => takeFiles(picker.files));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (pasted.value.trim()) importBlobs(form, [new Blob([pasted.value])]);
    else findOne('[data-import-problem]', form).textContent = 'Choose a file, or paste some text.';
  });
  // The whole page takes a drop, since a near miss would make the browser leave for the file.
  document.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    form.classList.add('dropping');
  });
  document.addEventListener('dragleave', () => form.classList.remove('dropping'));
  document.addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    form.classList.remove('dropping');
    takeFiles(event.dataTransfer.files);
  });
}

/**
 * Imports files one after another, and shows what came of each.
 * @param {HTMLElement} form
 * @param {Blob[]} blobs
 */
async function importBlobs(form, blobs) {
  const outcome = findOne('[data-import-outcome]');
  const problem = findOne('[data-import-problem]', form);
  const progress = findOne('[data-import-progress]', form);
  if (!progress.hidden) return;
  outcome.textContent = problem.textContent = '';
  progress.hidden = false;
  findOne('[data-import-send]', form).hidden = true;
  for (const blob of blobs) {
    const news = await sendImport(form, blob);
    if (news.html) outcome.insertAdjacentHTML('beforeend', news.html);
    else problem.append(`${blob instanceof File ? blob.name : 'Pasted text'}: ${news.error?.replace(/^this |\.$/g, '')}. `);
  }
  progress.hidden = true;
  findOne('[data-import-send]', form).hidden = false;
  outcome.focus();
}

/**
 * Uses XMLHttpRequest, because fetch cannot tell how far an upload has come.
 * @param {HTMLElement} form
 * @param {Blob} blob
 * @returns {Promise<ImportNews>}
 */
function sendImport(form, blob) {
  if (blob.size > Number(form.dataset.maxBytes)) {
    return Promise.resolve({ error: 'it is larger than 64 MB, the most that can be imported; split it, or keep only the conversations you need' });
  }
  const request = new XMLHttpRequest();
  request.open('POST', form.getAttribute('action') ?? '');
  request.setRequestHeader('Accept', 'application/x-ndjson');
  request.upload.onprogress = ({ loaded, total }) => showImportProgress(form, loaded < total ? { doing: 'Sending kilobytes', done: loaded >> 10, of: total >> 10 } : {});
  request.onprogress = () => showImportProgress(form, latestImportNews(request.responseText));
  findOne('[data-import-cancel]', form).onclick = () => request.abort();
  showImportProgress(form, {});
  request.send(blob);
  return new Promise((resolve) => {
    request.onabort = () => resolve({ error: 'the import was cancelled; runs stored so far stay, and sending it again adds the rest' });
    request.onerror = () => resolve({ error: 'the server cannot be reached; try again in a moment' });
    request.onload = () => resolve({ error: `the server answered ${request.status}`, ...latestImportNews(request.responseText) });
  });
}

/**
 * Reads the last whole line of the answer so far.
 * @param {string} text
 * @returns {ImportNews}
 */
function latestImportNews(text) {
  try {
    return JSON.parse(text.split('\n').at(-2) ?? '');
  } catch {
    return {}; // no line yet, or a proxy's own page
  }
}

/**
 * @param {HTMLElement} form
 * @param {ImportNews} news
 */
function showImportProgress(form, { doing, done = 0, of = 1 }) {
  const bar = findOne('progress', form);
  if (doing) bar.setAttribute('value', String(done / of));
  else bar.removeAttribute('value');
  findOne('[data-import-doing]', form).textContent = doing ? `${doing}: ${done.toLocaleString()} of ${of.toLocaleString()}` : 'Reading…';
}
