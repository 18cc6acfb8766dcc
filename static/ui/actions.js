/* global announce, askAgain, callServer, closest, findOne, findAll, forgetUnsent, isOffline, reportFailure, toast */
/* exported showVerdict, wireActions */

/**
 * Sends the forms marked data-act without leaving the page. They also work as plain forms.
 * @param {Stage | undefined} stage
 */
function wireActions(stage) {
  document.addEventListener('submit', (event) => {
    const form = closest(event, 'form[data-act], form[data-rerun]:has([data-real]:checked)');
    if (!(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    if (form.ariaBusy === 'true') return;
    form.ariaBusy = 'true';
    const report = form.matches('.self-check form') ? (/** @type {Error} */ error) => askAgain(form, error.message) : reportFailure;
    act(form, event.submitter, stage).catch(report).finally(() => {
      form.ariaBusy = null;
    });
  });
  document.addEventListener('click', (event) => {
    if (closest(event, '[data-print-page]')) print();
    if (closest(event, '[data-page-back]')) history.back();
    const button = closest(event, '[data-copy-link]');
    if (button) copyLink(button.dataset.copyLink || stage?.addressOf(stage.step) || '');
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 * @param {Stage | undefined} stage
 */
async function act(form, submitter, stage) {
  const body = new URLSearchParams();
  new FormData(form, submitter).forEach((value, name) => body.append(name, String(value)));
  const next = (stage?.step ?? 0) + 1;
  const answer = await callServer(form.action, { method: 'POST', body });
  toast('');
  forgetUnsent(form);
  if (form.matches('[data-rerun]')) return location.assign(`/runs/${answer.id}`);
  if (answer.html) showVerdict(form, document.createRange().createContextualFragment(answer.html));
  if (!stage || !answer.id) return;
  const hadFocus = form.contains(document.activeElement);
  // In a lesson the student steps on from their decision. Elsewhere they want to see the run go on.
  if (form.matches('[data-advance]')) stage.expect(location.pathname.startsWith('/lessons/') || form.matches('[data-seated]') ? next : Infinity);
  if (form.matches('[data-follow-up]')) {
    form.reset();
    stage.status = 'running';
    stage.expect(Infinity);
  }
  if (form.matches('[data-cancel]')) stage.expect(Infinity);
  stage.adopt(answer.id);
  if (hadFocus && !form.offsetParent) findOne('[data-next]', stage.root).focus({ preventScroll: true });
}

/**
 * @param {HTMLFormElement} form
 * @param {DocumentFragment} answered the question with its verdict
 */
function showVerdict(form, answered) {
  const place = form.parentElement;
  if (!place) return;
  place.replaceChildren(answered);
  const verdict = findOne('[data-verdict]', place);
  (findAll('summary', verdict)[0] ?? verdict).focus({ preventScroll: verdict.matches('details') });
  announce([verdict, ...findAll('.why', place)].map((part) => part.innerText).join(' '));
}

/** @param {string} path */
async function copyLink(path) {
  const link = new URL(path, location.href).href;
  const onlyShared = location.pathname.startsWith('/runs/') && !isOffline() ? ' Others can open it only while the run is shared.' : '';
  try {
    await navigator.clipboard.writeText(link);
    toast(`Link copied.${onlyShared}`);
  } catch {
    prompt('Copy this link:', link); // the clipboard needs https or localhost
  }
}
