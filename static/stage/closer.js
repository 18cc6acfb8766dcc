/* global callServer, closest, findAll, findOne, isOffline, reportFailure */
/* exported wireCloser */

/**
 * The Wire lens's closer looks: four dialects, or the model's own prompt.
 * They are large and seldom wanted, so they are fetched, or kept in templates.
 * @param {Stage} stage
 */
function wireCloser(stage) {
  const lens = findOne('.lens.wire', stage.root);
  const holder = findOne('[data-closer]', lens);
  const buttons = findAll('[data-wire-mode]', lens);
  let shown = '';

  const refresh = async () => {
    const mode = stage.wireMode;
    const address = `/api/runs/${stage.runId}/steps/${stage.step}/${mode}?of=${stage.total}`; // a later step may bring the prompt
    if (!mode || address === shown || stage.root.dataset.lens !== 'wire') return;
    shown = address;
    const answer = isOffline() ? storedLook(stage, mode) : await callServer(address);
    if (address !== shown) return;
    holder.innerHTML = answer.html ?? '';
    for (const bytes of findAll('[data-show-end]', holder)) bytes.scrollTop = bytes.scrollHeight;
  };

  const showTab = () => {
    for (const button of buttons) button.ariaPressed = String(button.dataset.wireMode === stage.wireMode);
    lens.classList.toggle('closer', stage.wireMode !== '');
    refresh().catch(reportFailure);
  };

  lens.addEventListener('click', (event) => {
    const pressed = closest(event, '[data-wire-mode]');
    if (!pressed) return;
    shown = ''; // a second press tries again after a failure
    stage.wireMode = pressed.dataset.wireMode ?? '';
    stage.setLens('wire');
    stage.remember('replace');
  });
  stage.addEventListener('change', showTab);
  showTab();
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
