/* global findAll */
/* exported wireRoster */

/** Once a column is changed, the students on the page are out of date, so they must be shown again before they are saved. */
function wireRoster() {
  findAll('[data-columns]')[0]?.addEventListener('change', () => {
    for (const save of findAll('[name=save_as]')) save.toggleAttribute('disabled', true);
    for (const show of findAll('[data-columns] button')) show.classList.add('primary');
  });
}
