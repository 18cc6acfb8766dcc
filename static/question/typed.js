/* exported gradeCall, gradeShort */

// Names the outcome of a typed answer without a server. The key holds all words and patterns, and this file follows the steps of
// internal/assess (english.go, short_key.go, call.go). TestServerAndExportGradeTypedAnswersAlike runs one table of cases against both.

/**
 * @typedef {object} Vocabulary
 * @property {string} token
 * @property {string} numeral
 * @property {string} ambiguous
 * @property {string} unclear
 * @property {string[]} fillers
 * @property {Record<string, number>} numbers
 * @property {Record<string, number>} scales
 */

/**
 * @typedef {object} ShortKey
 * @property {Vocabulary} vocabulary
 * @property {{text: string, outcome: string}[]} known
 * @property {{number: number, unit: string, outcome: string}[]} [quantities]
 * @property {boolean} numeric
 * @property {string[]} asides
 */

/**
 * @typedef {object} CallKey
 * @property {{name: string, value: unknown, fixed: string[]}[]} expected
 * @property {string[]} optional
 * @property {string} extra
 * @property {string} respelt
 */

/** @typedef {string | number} Term a word, or a number however it was written */

/**
 * @param {ShortKey} key
 * @param {string} typed
 * @returns {string}
 */
function gradeShort(key, typed) {
  const terms = termsOf(key.vocabulary, typed).filter((term) => typeof term === 'number' || !key.asides.includes(term));
  /** @param {(typed: Term[], known: Term[]) => boolean} fits */
  const find = (fits) => key.known.find(({ text }) => fits(terms, termsOf(key.vocabulary, text)));
  const same = find((all, known) => all.length === known.length && holdsPhrase(all, known));
  if (same) return same.outcome;
  const sole = soleNumber(key.vocabulary, terms);
  if (sole && key.quantities?.some(({ outcome }) => outcome === 'right')) return outcomeOfNumber(key.quantities, sole.number, sole.after);
  if (key.numeric) return 'no-number';
  if (find(holdsPhrase)) return 'wordy';
  return find(isSlipOf) ? 'misspelt' : 'wrong';
}

/**
 * @param {Vocabulary} vocabulary
 * @param {string} answer
 * @returns {Term[]}
 */
function termsOf(vocabulary, answer) {
  const text = answer.normalize('NFC').toLowerCase();
  const all = text.match(new RegExp(vocabulary.token, 'gu')) ?? [`(${text.trim()})`];
  const kept = all.filter((token) => !vocabulary.fillers.includes(token));
  const tokens = kept.length > 0 ? kept : [...all];
  const terms = [];
  while (tokens.length > 0) {
    const { number, used } = numberAt(vocabulary, tokens);
    terms.push(used > 0 ? number : tokens[0]);
    tokens.splice(0, used || 1);
  }
  return terms;
}

/**
 * @param {Vocabulary} vocabulary
 * @param {string[]} tokens
 * @returns {{number: number, used: number}}
 */
function numberAt({ numeral, ambiguous, numbers, scales }, tokens) {
  let [total, group, room, used] = [0, 0, 0, 0];
  for (const [i, token] of tokens.entries()) {
    if (i === 0 && new RegExp(numeral, 'u').test(token) && !new RegExp(ambiguous, 'u').test(token)) {
      group = Number(token.replace(/[^\d.-]/g, ''));
    } else if (Object.hasOwn(numbers, token) && (i === 0 || (numbers[token] > 0 && numbers[token] < room))) {
      [group, room] = [group + numbers[token], numbers[token] >= 20 ? 10 : 0];
    } else if (Object.hasOwn(scales, token) && i === used && (group !== 0 || (i === 0 && token.length > 1))) {
      [group, room] = [(group || 1) * scales[token], scales[token]];
      if (room >= 1000) [total, group] = [total + group, 0];
    } else if (token === 'and' && i === used && room >= 100) {
      continue;
    } else {
      break;
    }
    used = i + 1;
  }
  return { number: Number((total + group).toPrecision(15)), used };
}

/**
 * @param {Vocabulary} vocabulary
 * @param {Term[]} all
 * @returns {{number: number, after: string[]} | undefined}
 */
function soleNumber(vocabulary, all) {
  const terms = all.slice(all.lastIndexOf('=') + 1);
  const numbers = terms.filter((term) => typeof term === 'number');
  const unclear = new RegExp(vocabulary.unclear, 'u');
  if (numbers.length !== 1 || terms.some((term) => typeof term === 'string' && unclear.test(term))) return undefined;
  return { number: numbers[0], after: terms.slice(terms.indexOf(numbers[0]) + 1).map(String) };
}

/**
 * @param {NonNullable<ShortKey['quantities']>} quantities
 * @param {number} number
 * @param {string[]} after the words that follow it
 * @returns {string}
 */
function outcomeOfNumber(quantities, number, after) {
  const fitting = quantities
    .filter(({ unit }) => after.length === 0 || after.some((word) => word.startsWith(unit) || unit.startsWith(word)));
  const right = fitting.filter(({ outcome }) => outcome === 'right').map((quantity) => quantity.number);
  if (right.length === 0) return 'other-unit';
  const same = fitting.find((quantity) => quantity.number === number);
  if (same) return same.outcome;
  if (number < Math.min(...right)) return 'too-low';
  return number > Math.max(...right) ? 'too-high' : 'wrong';
}

/**
 * @param {Term[]} typed
 * @param {Term[]} known
 * @returns {boolean}
 */
function holdsPhrase(typed, known) {
  return typed.some((_, start) => known.every((term, i) => typed[start + i] === term));
}

/**
 * @param {Term[]} typed
 * @param {Term[]} known
 * @returns {boolean}
 */
function isSlipOf(typed, known) {
  const [a, b] = [typed, known].map((terms) => [...terms.filter((term) => typeof term === 'string').join('')]);
  if (b.length < 6 || known.some((term) => typeof term === 'number')) return false;
  while (a.length > 0 && a[0] === b[0]) [a, b].forEach((letters) => letters.shift());
  while (a.length > 0 && a.at(-1) === b.at(-1)) [a, b].forEach((letters) => letters.pop());
  return Math.max(a.length, b.length) <= 1 || (a.length === 2 && b.length === 2 && a[0] === b[1] && a[1] === b[0]);
}

/**
 * This is no validator: it compares a call with the expected one, and the key says what each kind of difference comes to.
 * @param {CallKey} key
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
  const differs = key.expected.findIndex(({ name, value, fixed }) => spelt(given[name], fixed) !== spelt(value, fixed));
  if (differs >= 0) return `differs-${differs}`;
  const outcomes = Object.keys(given).map((name) => {
    const expected = key.expected.find((field) => field.name === name);
    if (expected) return JSON.stringify(given[name]) === JSON.stringify(expected.value) ? 'right' : key.respelt;
    return key.optional.includes(name) ? 'needs-validator' : key.extra;
  });
  return outcomes.find((outcome) => outcome !== 'right') ?? 'right';
}

/**
 * Spells a value so that the order of lists and fields does not matter, nor case unless the schema fixes it.
 * @param {unknown} value
 * @param {string[]} fixed
 * @returns {string}
 */
function spelt(value, fixed) {
  if (Array.isArray(value)) return `[${value.map((item) => spelt(item, fixed)).sort()}]`;
  if (value && typeof value === 'object') {
    return `{${Object.entries(value).map(([name, field]) => JSON.stringify(name) + spelt(field, fixed)).sort()}}`;
  }
  return JSON.stringify(typeof value === 'string' && !fixed.includes(value.toLowerCase()) ? value.toLowerCase() : value) ?? 'absent';
}
