/* global closest, findAll, findOne, gradeCall, gradeShort, showVerdict */
/* exported wireKeyed */

// Without a server, a question's key is in the page, with the verdicts that it can lead to (views/keys.go).
// This file grades an answer and picks a verdict. It writes no words of its own.

/**
 * @typedef {object} Key
 * @property {string} type
 * @property {number[]} right the options to pick, those on the model's side, or all in their order
 * @property {string[]} accept short answers
 * @property {string[]} foreseen likely mistakes in a short answer
 * @property {{name: string, value: unknown, exact: boolean}[]} expected a call's arguments
 */

/** @typedef {(name: string) => DocumentFragment} Verdicts gives a fresh copy of the verdict with a name */

/** @param {Stage | undefined} stage */
function wireKeyed(stage) {
  document.addEventListener('submit', (event) => {
    const form = closest(event, 'form[data-graded-by]');
    if (!(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    const stored = /** @type {HTMLTemplateElement} */ (findOne(`[data-key-of="${form.dataset.gradedBy}"]`));
    /** @type {Verdicts} */
    const verdicts = (name) => document.importNode(/** @type {HTMLTemplateElement} */ (findOne(`[data-when="${name}"]`, stored.content)).content, true);
    /** @type {Key} */
    const key = JSON.parse(stored.dataset.key ?? '');
    const judge = { prediction: judgePrediction, order: judgeOrder, sort: judgeSort, short: judgeTyped, call: judgeTyped, recall: judgeTyped }[key.type] ?? judgeChoice;
    showVerdict(form, judge(key, new FormData(form, event.submitter), verdicts));
    stage?.draw();
  });
}

/**
 * @param {number[]} a
 * @param {number[]} b
 * @returns {boolean}
 */
function sameNumbers(a, b) {
  return a.join() === b.join();
}

/**
 * A stored wrong verdict explains every option. Only some of them concern this answer.
 * @param {DocumentFragment} verdict
 * @param {(option: number) => boolean} concerns
 * @returns {DocumentFragment}
 */
function explaining(verdict, concerns) {
  for (const why of findAll('[data-option]', verdict)) if (!concerns(Number(why.dataset.option))) why.remove();
  return verdict;
}

/**
 * @param {DocumentFragment} verdict
 * @param {FormData} answer
 */
function tickAsAnswered(verdict, answer) {
  for (const input of verdict.querySelectorAll('input')) input.checked = input.type !== 'hidden' && answer.getAll(input.name).includes(input.value);
}

/** @typedef {(key: Key, answer: FormData, verdicts: Verdicts) => DocumentFragment} Judge */

/** @type {Judge} */
function judgePrediction(key, answer, verdicts) {
  const chosen = answer.getAll('chosen').map(Number);
  if (sameNumbers(chosen, key.right)) return verdicts('right');
  const verdict = verdicts('none-picked');
  const [left, picked] = [verdict, verdicts('wrong')].map((version) => findAll('.feedback > li', version));
  for (const option of chosen) left[option].replaceWith(picked[option]);
  return verdict;
}

/** @type {Judge} */
function judgeChoice(key, answer, verdicts) {
  const chosen = answer.getAll('chosen').map(Number);
  if (sameNumbers(chosen, key.right)) return verdicts('right');
  const verdict = verdicts(chosen.every((option) => key.right.includes(option)) ? 'too-few' : 'wrong');
  tickAsAnswered(verdict, answer);
  return explaining(verdict, (option) => chosen.includes(option));
}

/** @type {Judge} */
function judgeSort(key, answer, verdicts) {
  const misplaced = [...answer].filter(([name]) => name.startsWith('side-')).map(([, side], option) => (side === 'model') !== key.right.includes(option));
  if (!misplaced.includes(true)) return verdicts('right');
  const verdict = verdicts('wrong');
  tickAsAnswered(verdict, answer);
  return explaining(verdict, (option) => misplaced[option]);
}

/** @type {Judge} */
function judgeOrder(key, answer, verdicts) {
  const placed = answer.getAll('chosen').map(Number);
  if (sameNumbers(placed, key.right)) return verdicts('right');
  const verdict = verdicts('wrong');
  const rows = findAll('.ordering > li', verdict);
  findOne('.ordering', verdict).append(...placed.map((option) => rows[option]));
  return explaining(verdict, (option) => placed.indexOf(option) !== key.right.indexOf(option));
}

/** @type {Judge} */
function judgeTyped(key, answer, verdicts) {
  const typed = String(answer.get('text')).trim();
  const rated = { true: 'right', false: 'wrong' }[String(answer.get('knew'))] ?? 'unrated';
  const verdict = verdicts(key.type === 'short' ? gradeShort(key, typed) : key.type === 'call' ? gradeCall(key, typed) : rated);
  /** @type {HTMLInputElement} */ (findOne('[name="text"]', verdict)).value = typed;
  return verdict;
}
