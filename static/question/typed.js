/* exported gradeCall, gradeShort */

// Grades typed answers without a server. Each grader gives the name of a verdict in views/keys.go.

/**
 * @param {Key} key
 * @param {string} typed
 * @returns {string}
 */
function gradeShort(key, typed) {
  const answer = bare(typed);
  if (key.accept.map(bare).includes(answer)) return 'right';
  const foreseen = key.foreseen.map(bare).indexOf(answer);
  if (foreseen >= 0) return `foreseen-${foreseen}`;
  return isDigits(answer) ? 'other-number' : 'other-words';
}

const NUMBER_WORDS = new Map(Object.entries({
  none: 0, never: 0, zero: 0, one: 1, once: 1, two: 2, twice: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10,
}));

/**
 * Drops what does not change a short answer's meaning, as bare in internal/assess/verdict.go does. A test holds the two together.
 * @param {string} answer
 * @returns {string}
 */
function bare(answer) {
  const kept = answer.toLowerCase().split(/[ \t\n_`'"“”‘’!€$£]/)
    .map((word) => word.replaceAll(',', '').replace(/\.+$/, ''))
    .filter((word) => !['', 'a', 'an', 'the', 'time', 'times'].includes(word))
    .map((word) => String(NUMBER_WORDS.get(word) ?? word));
  if (kept.length === 2 && isDigits(kept[0])) {
    if (!isDigits(kept[1])) return kept[0]; // a unit, as in "3 requests"
    if (kept[1].length === 3) return kept.join(''); // thousands, as in "2 000"
  }
  return kept.join(' ') || answer.trim().toLowerCase();
}

/**
 * @param {string} word
 * @returns {boolean}
 */
function isDigits(word) {
  return /^[+-]?\d+$/.test(word);
}

/**
 * This is no validator: it only compares a call with the expected one.
 * @param {Key} key
 * @param {string} typed
 * @returns {string}
 */
function gradeCall(key, typed) {
  let given;
  try {
    given = JSON.parse(typed.replace(/^```\w*\n(.*)```$/s, '$1'));
  } catch {
    return /[“”„‘’]/.test(typed) ? 'curly-quotes' : 'not-json';
  }
  if (given === null || typeof given !== 'object' || Array.isArray(given)) return 'not-object';
  const differs = key.expected.findIndex(({ name, value, exact }) => spelt(given[name], exact) !== spelt(value, exact));
  if (differs >= 0) return `differs-${differs}`;
  return Object.keys(given).length > key.expected.length ? 'extra-field' : 'right';
}

/**
 * Spells a value so that the order of lists and fields does not matter, nor case unless it must be exact.
 * @param {unknown} value
 * @param {boolean} exact
 * @returns {string}
 */
function spelt(value, exact) {
  if (Array.isArray(value)) return `[${value.map((item) => spelt(item, exact)).sort()}]`;
  if (value && typeof value === 'object') return `{${Object.entries(value).map(([name, field]) => JSON.stringify(name) + spelt(field, exact)).sort()}}`;
  return JSON.stringify(typeof value === 'string' && !exact ? value.toLowerCase() : value) ?? 'absent';
}
