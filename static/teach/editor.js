/* global closest, Draft, findAll, findOne, placeProblems, Preview, reportFailure, showProblem */
/* exported fieldOf, goTo, wireEditor */

/**
 * Turns what an author does in the forms into edits of the lesson's files.
 * @param {HTMLElement} root
 */
function wireEditor(root) {
  const form = findOne('[data-part="form"]', root);
  const preview = new Preview(root);
  const draft = new Draft(root, (saved, reshaped) => {
    showSaved(root, saved, reshaped);
    if (saved.loads) preview.reload();
  });
  placeProblems(form, JSON.parse(root.dataset.problems ?? '[]'));
  showProblem(location.hash);
  addEventListener('hashchange', () => showProblem(location.hash));

  form.addEventListener('input', ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement)) return;
    const value = target instanceof HTMLInputElement && target.type === 'checkbox' ? String(target.checked) : target.value;
    const ticks = target.closest('[data-ticks]');
    if (target.matches('[data-tool-name]') && !value.trim()) return; // calls follow a name, so it is never saved empty on the way to another
    if (ticks) draft.type({ do: 'set', ...fieldOf(target), value: findAll(':checked', ticks).map((tick) => tick.getAttribute('value')).join('\n') });
    else if (target.dataset.source) draft.type({ do: 'source', file: target.dataset.source, path: [], value });
    else if (target.matches('[data-reshapes]')) draft.reshape({ do: 'set', ...fieldOf(target), value });
    else if (target.matches('[data-input]')) draft.type({ do: 'set', ...fieldOf(target), value });
    if (target.matches('[data-names-step]')) preview.turnTo(target);
  });
  form.addEventListener('change', ({ target }) => {
    if (target instanceof HTMLInputElement && target.matches('[data-rename]')) draft.reshape({ do: 'rename', ...fieldOf(target), value: target.value });
    if (target instanceof HTMLInputElement && target.matches('[data-tool-name]') && !target.value.trim()) draft.type({ do: 'set', ...fieldOf(target), value: '' });
  });
  form.addEventListener('focusin', ({ target }) => target instanceof HTMLElement && target.closest('[data-path]') && preview.turnTo(target));
  root.addEventListener('click', async (event) => {
    const button = closest(event, '[data-do], [data-teach], [data-undo]');
    if (!(button instanceof HTMLButtonElement)) return;
    if (button.dataset.teach) {
      const step = preview.step;
      if (button.dataset.teach === 'predict' && step > 1) preview.step--; // that is where it will be asked
      return draft.reshape({ do: button.dataset.teach, file: root.dataset.file ?? '', path: [], value: String(step) });
    }
    if (!button.dataset.do) return draft.undo();
    const saved = await draft.reshape({ do: button.dataset.do, ...fieldOf(button), value: button.value });
    if (saved?.added && button.dataset.do === 'add-page') location.assign(`?page=${saved.added[0]}`);
  });
  form.addEventListener('submit', (event) => {
    const upload = event.target;
    if (!(upload instanceof HTMLFormElement)) return;
    event.preventDefault();
    draft.upload(upload).catch(reportFailure);
  });
  // Leaving by a link waits for the last keystrokes to be saved.
  document.addEventListener('click', async (event) => {
    const link = closest(event, 'a[href]:not([target])');
    if (!(link instanceof HTMLAnchorElement) || !draft.unsaved || draft.stale) return;
    event.preventDefault();
    await draft.flush();
    location.assign(link.href);
  });
}

/**
 * @param {Element} element
 * @returns {{file: string, path: string[]}}
 */
function fieldOf(element) {
  const { file = '', path = '[]' } = /** @type {HTMLElement} */ (element.closest('[data-file]')).dataset;
  return { file, path: JSON.parse(path) };
}

/**
 * While someone types, only menus, headings and other lines are refreshed, so that the cursor stays where it is.
 * @param {HTMLElement} root
 * @param {Saved} saved
 * @param {boolean} reshaped
 */
function showSaved(root, saved, reshaped) {
  const fresh = new DOMParser().parseFromString(saved.html, 'text/html');
  const form = findOne('[data-part="form"]', root);
  const folds = new Map(findAll('[data-fold]', form).map((fold) => [fold.dataset.fold, fold.hasAttribute('open')]));
  const focused = document.activeElement?.id;
  for (const part of reshaped ? ['tabs', 'problems', 'form'] : ['tabs', 'problems']) {
    findOne(`[data-part="${part}"]`, root).innerHTML = fresh.querySelector(`[data-part="${part}"]`)?.innerHTML ?? '';
  }
  for (const fold of findAll('[data-fold]', form)) fold.toggleAttribute('open', folds.get(fold.dataset.fold) ?? fold.hasAttribute('open'));
  for (const element of reshaped ? [] : findAll('[data-refreshed]:not(:focus-within)', form)) {
    const now = fresh.getElementById(element.id)?.innerHTML;
    if (now !== undefined && now !== element.innerHTML) element.innerHTML = now;
  }
  // One edit can change other fields: a tool's new name, for one, goes into its calls.
  for (const field of reshaped ? [] : findAll('[data-input][type="text"]:not(:focus)', form)) {
    const now = fresh.getElementById(field.id);
    if (field instanceof HTMLInputElement && now instanceof HTMLInputElement) field.value = now.value;
  }
  placeProblems(form, saved.problems);
  if (!reshaped) return;
  form.inert = false;
  const added = findAll('[data-path]', form).find((element) => element.dataset.path === JSON.stringify(saved.added) && element.dataset.file === (root.dataset.file || 'lesson.md'));
  if (added) return goTo(added);
  (document.getElementById(focused ?? '') ?? findOne('h1', form).parentElement?.querySelector('a'))?.focus({ preventScroll: true });
}

/**
 * Unfolds the way to a part of the form, and puts the cursor in it.
 * @param {HTMLElement} element
 */
function goTo(element) {
  for (let fold = element.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null) fold.open = true;
  element.scrollIntoView({ block: 'center' });
  const field = element.querySelector('[data-rename]') ?? element.querySelector('textarea') ?? element.querySelector('input, select');
  if (field instanceof HTMLElement) field.focus({ preventScroll: true });
  if (field instanceof HTMLInputElement || (field instanceof HTMLTextAreaElement && !field.dataset.source)) field.select();
}
