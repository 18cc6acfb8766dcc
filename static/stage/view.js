/* global findOne, isPhone, partOf, partsOf, reveal */
/* exported bringIntoView, freshCards */

/**
 * Folds and scrolls each part of the visible lens so that what is new can be seen.
 * @param {HTMLElement} root
 */
function bringIntoView(root) {
  arrangeLens(root);
  partOf(root, '.dock').scrollTop = 0;
}

/** @param {HTMLElement} root */
function arrangeLens(root) {
  switch (root.dataset.lens) {
    case 'picture':
      return (isPhone() ? arrangePhone : arrangeWide)(root, ...freshCards(root));
    case 'sequence':
      return reveal(partsOf(root, '.sequence-step', '.fresh'));
    case 'wire':
      reveal(partsOf(root, '[data-new-in]', '.new'));
      return reveal(partsOf(root, '[data-new-in]', '.new:not([hidden])').slice(-1));
    default:
      return reveal(partsOf(root, '.source li, [data-told]', '[aria-current="step"]'));
  }
}

/**
 * @param {HTMLElement} root
 * @returns {[onModel: readonly HTMLElement[], onHarness: readonly HTMLElement[]]}
 */
function freshCards(root) {
  return [partsOf(root, '.model .card:not(.carried)', '.fresh'), partsOf(root, '.harness .card.current', '.fresh *')];
}

/**
 * @param {HTMLElement} root
 * @param {readonly HTMLElement[]} onModel
 * @param {readonly HTMLElement[]} onHarness
 */
function arrangePhone(root, onModel, onHarness) {
  const current = onModel.length > 0 ? onModel : onHarness;
  for (const card of partsOf(root, 'details.card')) card.toggleAttribute('open', current.includes(card));
  partOf(root, '.picture').scrollTop = 0;
  const stickyHeading = 34;
  const toModel = partsOf(root, '.line .crossing.to-model', '.fresh').length > 0;
  const across = [partOf(root, '.harness h3'), ...(toModel ? [] : onHarness.slice(0, 1))];
  reveal(onModel.length > 0 ? [...onModel, ...across] : onHarness.slice(-1), stickyHeading);
  reveal(partsOf(root, '.change', '.fresh > *'), stickyHeading);
}

/**
 * @param {HTMLElement} root
 * @param {readonly HTMLElement[]} onModel
 * @param {readonly HTMLElement[]} onHarness
 */
function arrangeWide(root, onModel, onHarness) {
  for (const card of partsOf(root, '.harness details.card', '.fresh *')) card.setAttribute('open', '');
  const context = partOf(root, '[data-slot="context"]');
  const cards = partsOf(root, '[data-slot="context"] details.card', ':not([hidden])');
  const wanted = [...onModel, ...cards.filter((card) => card.matches('.handled'))];
  foldToFit(context, cards, wanted);
  for (const box of [context, partOf(root, '.crossings')]) box.scrollTop = box.scrollHeight;
  partOf(root, '[data-slot="bench"]').scrollTop = 0;
  reveal(wanted);
  reveal(onHarness);
}

/**
 * What folding each card saves, in a column of one width and type size. Opening a card to find out costs a layout.
 * @type {WeakMap<HTMLElement, {column: string, pixels: number}>}
 */
const foldSavings = new WeakMap();

/**
 * Folds the oldest cards down to their headings until the whole context is in view, if it can be.
 * @param {HTMLElement} context
 * @param {readonly HTMLElement[]} cards
 * @param {readonly HTMLElement[]} wanted these stay open
 */
function foldToFit(context, cards, wanted) {
  const kept = wanted.length > 0 ? wanted : cards.slice(-1);
  const foldable = cards.slice(-8).filter((card) => !kept.includes(card));
  for (const card of cards) {
    if (!foldable.includes(card) || !foldSavings.has(card)) card.toggleAttribute('open', foldable.includes(card) || kept.includes(card));
  }
  const { fontSize, paddingBottom } = getComputedStyle(context);
  const column = `${context.offsetWidth} ${fontSize}`;
  const unmeasured = foldable.filter((card) => foldSavings.get(card)?.column !== column);
  for (const card of unmeasured) card.toggleAttribute('open', true);
  // All measuring comes before any folding, because each look after a change costs a layout.
  for (const card of [...foldable, ...kept].filter((card) => card.hasAttribute('open'))) {
    foldSavings.set(card, { column, pixels: card.clientHeight - findOne('summary', card).offsetHeight });
  }
  const saving = (/** @type {HTMLElement} */ card) => foldSavings.get(card)?.pixels ?? 0;
  const end = [...context.children].findLast((child) => !child.hasAttribute('hidden'))?.getBoundingClientRect().bottom ?? 0;
  let excess = end + context.scrollTop + parseFloat(paddingBottom) - context.getBoundingClientRect().bottom;
  for (const card of foldable) excess += card.hasAttribute('open') ? 0 : saving(card);
  for (const card of foldable) {
    card.toggleAttribute('open', excess < 1);
    excess -= saving(card);
  }
}
