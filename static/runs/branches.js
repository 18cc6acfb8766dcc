/* global closest, findAll, findOne */
/* exported wireBranches */

/**
 * Lets an approval go either way without a server. The page holds both ways on, as the harness really ran them.
 * @param {Stage} stage
 */
function wireBranches(stage) {
  for (const ruling of new URLSearchParams(location.search).get('rulings')?.split('-') ?? []) takeBranch(stage, ruling);
  stage.root.addEventListener('click', (event) => {
    const ruling = closest(event, '[data-ruling]')?.dataset.ruling;
    if (ruling) {
      takeBranch(stage, ruling);
      stage.go(stage.step + 1);
    }
    const again = closest(event, '[data-choose-again]');
    if (again) {
      // Steps are only ever added to a page, so going the other way starts from a fresh one.
      stage.rulings.length = Number(again.dataset.chooseAgain);
      stage.remember('replace');
      location.reload();
    }
  });
}

/**
 * Hands the stage the steps that follow from a ruling, as a socket would.
 * @param {Stage} stage
 * @param {string} ruling
 */
function takeBranch(stage, ruling) {
  const store = findOne('[data-store]', stage.root);
  const both = findAll('[data-branch]', store);
  const taken = both.find((branch) => branch.dataset.branch === ruling);
  if (!(taken instanceof HTMLTemplateElement)) return;
  for (const branch of both) branch.remove();
  for (const step of findAll('[data-seq]', taken.content)) {
    stage.receive(Number(step.dataset.seq), step.innerHTML);
    step.remove();
  }
  store.append(taken.content); // its closer looks, and the branches of its own approval
  stage.rulings.push(ruling);
  stage.settle(taken.dataset.status ?? '', stage.loaded);
}
