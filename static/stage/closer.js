/* global callServer, closest, findAll, findOne, isOffline, reportFailure */
/* exported wireCloser */

/**
 * The Wire lens's closer looks: four dialects, or the model's own prompt. They are large and seldom wanted, so they are fetched, or kept in templates.
 * @param {Stage} stage
 */
function wireCloser(stage) {
  const lens = findOne('.lens.wire', stage.root);
  const holder = findOne('[data-closer]', lens);
  let mode = '';
  let shown = '';

  const refresh = async () => {
    const address = `/api/runs/${stage.runId}/steps/${stage.step}/${mode}?of=${stage.total}`; // a later step may bring the prompt
    if (!mode || address === shown || stage.root.dataset.lens !== 'wire') return;
    shown = address;
    const answer = isOffline() ? storedLook(stage, mode) : await callServer(address);
    if (address !== shown) return;
    holder.innerHTML = answer.html ?? '';
    for (const bytes of findAll('[data-show-end]', holder)) bytes.scrollTop = bytes.scrollHeight;
  };

  /** @param {HTMLElement} pressed */
  const choose = (pressed) => {
    mode = pressed.dataset.wireMode ?? '';
    for (const button of findAll('[data-wire-mode]', lens)) button.ariaPressed = String(button === pressed);
    lens.classList.toggle('closer', mode !== '');
    shown = '';
    refresh().catch(reportFailure);
  };

  lens.addEventListener('click', (event) => {
    const pressed = closest(event, '[data-wire-mode]');
    if (!pressed) return;
    choose(pressed);
    stage.setLens('wire');
  });
  if (stage.root.dataset.homeCloser) choose(findOne(`[data-wire-mode="${stage.root.dataset.homeCloser}"]`, lens));
  stage.addEventListener('change', () => refresh().catch(reportFailure));
}

/**
 * A stored look holds from its step until the next one's.
 * @param {Stage} stage
 * @param {string} mode
 * @returns {{html?: string}}
 */
function storedLook(stage, mode) {
  return { html: findAll(`[data-look="${mode}"]`, stage.root).findLast((look) => Number(look.dataset.since) <= stage.step)?.innerHTML };
}
