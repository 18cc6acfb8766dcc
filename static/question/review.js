/* exported wireSitting */

/**
 * Puts the review's sitting into the address, so that Back and a reload show the same questions with their verdicts.
 * @param {HTMLElement} element
 */
function wireSitting(element) {
  history.replaceState(history.state, '', element.dataset.sitting + location.hash);
}
