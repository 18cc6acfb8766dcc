/* global freshCards, isPhone, partOf, partsOf */
/* exported showCrossing, endCrossing */

const CROSSING_MS = 750;

/**
 * Sends a copy of each card that crosses in this step over the line, to where the card now lies.
 * @param {HTMLElement} root
 */
function showCrossing(root) {
  const picture = partOf(root, '.picture');
  const crossing = partsOf(root, '.line .crossing:not(.failed)', '.fresh')[0];
  if (!crossing || !picture.offsetParent || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  const [onModel, onHarness] = freshCards(root);
  const [sources, targets] = crossing.classList.contains('to-model') ? [onHarness, onModel] : [onModel, onHarness];
  if (sources.length === 0) return;
  // All measuring comes first, because each look after a change costs a layout.
  const from = placeOf(picture, sources[0]);
  const flights = targets.slice(0, 4).map((target) => ({ target, to: placeOf(picture, target) }));
  flights.forEach(({ target, to }, index) => fly(picture, target, from, to, index * 110));
}

/**
 * @param {HTMLElement} picture
 * @param {HTMLElement} target
 * @param {Keyframe} from
 * @param {Keyframe} to
 * @param {number} delay
 */
function fly(picture, target, from, to, delay) {
  const ghost = /** @type {HTMLElement} */ (target.cloneNode(true));
  ghost.classList.add('ghost');
  ghost.removeAttribute('data-from');
  ghost.inert = true;
  picture.append(ghost);
  const timing = /** @type {const} */ ({ duration: CROSSING_MS, delay, easing: 'cubic-bezier(.5, 0, .2, 1)', fill: 'backwards' });
  const flight = ghost.animate([{ ...from, opacity: 0 }, { opacity: 1, offset: 0.1 }, to], timing);
  const wait = target.animate([{ opacity: 0 }, { opacity: 0 }], timing);
  flight.onfinish = flight.oncancel = () => {
    ghost.remove();
    wait.cancel();
  };
}

/**
 * @param {HTMLElement} picture
 * @param {HTMLElement} card
 * @returns {Keyframe}
 */
function placeOf(picture, card) {
  const frame = picture.getBoundingClientRect();
  const box = card.getBoundingClientRect();
  const scrolled = isPhone() ? picture.scrollTop : 0;
  return { left: `${box.left - frame.left}px`, top: `${box.top - frame.top + scrolled}px`, width: `${box.width}px`, maxHeight: `${frame.height}px` };
}

/**
 * Ends any flight, so that fast stepping leaves nothing behind.
 * @param {HTMLElement} root
 */
function endCrossing(root) {
  for (const ghost of [...partOf(root, '.picture').children].filter((child) => child.matches('.ghost'))) {
    for (const flight of ghost.getAnimations()) flight.cancel();
    ghost.remove();
  }
}
