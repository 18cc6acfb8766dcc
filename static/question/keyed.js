/* global askAgain, closest, findAll, findOne, gradeCall, gradeShort, showVerdict */
/* exported wireKeyed */

// Without a server, the page holds each question's key and every verdict that it can lead to (internal/assess/key.go).
// This file only picks among those verdicts. It knows no type of question whose answer is picked, and writes no words of its own.

/**
 * @typedef {object} Key
 * @property {ShortKey} [short]
 * @property {CallKey} [call]
 * @property {Record<string, string>} [askAgain] why an answer cannot be read, by the name of its outcome
 */

/** @typedef {(name: string) => DocumentFragment[]} Verdicts gives fresh copies of the verdicts with a name */

/** @param {Stage | undefined} stage */
function wireKeyed(stage) {
  document.addEventListener('submit', (event) => {
    const form = closest(event, 'form[data-graded-by]');
    if (!(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    const stored = /** @type {HTMLTemplateElement} */ (findOne(`[data-key-of="${form.dataset.gradedBy}"]`));
    /** @type {Verdicts} */
    const verdicts = (name) => findAll(`[data-when="${name}"]`, stored.content)
      .map((verdict) => document.importNode(/** @type {HTMLTemplateElement} */ (verdict).content, true));
    const answer = new FormData(form, event.submitter);
    if (answer.has('text')) answerTyped(form, answer, JSON.parse(stored.dataset.key ?? ''), verdicts);
    else showVerdict(form, verdictOnRows(form, verdicts));
    stage?.draw();
  });
}

/**
 * Gives the right verdict if every row is as it is there. Otherwise each row comes from a wrong verdict that has it as answered.
 * @param {HTMLFormElement} form
 * @param {Verdicts} verdicts
 * @returns {DocumentFragment}
 */
function verdictOnRows(form, verdicts) {
  const rowsOf = (/** @type {ParentNode} */ question) => findAll('[data-row]', question);
  const answered = rowsOf(form).map((row) => findAll(':checked', row).map((field) => field.getAttribute('value')).join());
  const [right] = verdicts('right');
  if (rowsOf(right).every((row, i) => row.dataset.row === answered[i])) return right;
  const [verdict] = verdicts('wrong');
  const versions = verdicts('wrong').map(rowsOf);
  rowsOf(verdict).forEach((row, i) => row.replaceWith(versions.find((rows) => rows[i].dataset.row === answered[i])?.[i] ?? row));
  for (const input of verdict.querySelectorAll('input')) input.checked = input.defaultChecked; // a version checks every radio button
  return verdict;
}

/**
 * @param {HTMLFormElement} form
 * @param {FormData} answer
 * @param {Key} key
 * @param {Verdicts} verdicts
 */
function answerTyped(form, answer, key, verdicts) {
  const typed = String(answer.get('text')).trim();
  let outcome = { true: 'right', false: 'wrong' }[String(answer.get('knew'))] ?? 'unrated';
  if (key.short) outcome = gradeShort(key.short, typed);
  if (key.call) outcome = gradeCall(key.call, typed);
  const reason = key.askAgain?.[outcome];
  if (reason) return askAgain(form, reason);
  const [verdict] = verdicts(outcome);
  /** @type {HTMLInputElement} */ (findOne('[name="text"]', verdict)).value = typed;
  showVerdict(form, verdict);
}
