/* global announce, closest, findAll, findOne */
/* exported wireOrdering, wirePlace, wireTerms */

/** Moves the rows of an ordering question. Each row carries its own form field along. */
function wireOrdering() {
  document.addEventListener('click', (event) => {
    const button = closest(event, '[data-move]');
    const row = button?.closest('li');
    const list = row?.parentElement;
    if (!button || !row || !list) return;
    // Moving the neighbour instead keeps the focus on the button.
    if (button.dataset.move === 'up' && row.previousElementSibling) row.after(row.previousElementSibling);
    if (button.dataset.move === 'down' && row.nextElementSibling) row.before(row.nextElementSibling);
    for (const lead of findAll('.why b', list)) lead.textContent = ''; // "out of place" may no longer be true
    announce(`${findOne('[data-words]', row).innerText} Place ${[...list.children].indexOf(row) + 1} of ${list.children.length}.`);
  });
}

/** Shows a term's definition in place. Without scripts a term is a link to the glossary. */
function wireTerms() {
  for (const term of findAll('a.term')) {
    const meaning = term.title;
    const note = Object.assign(document.createElement('span'), { className: 'definition', popover: 'auto', textContent: `${meaning} ` });
    note.append(Object.assign(document.createElement('a'), { href: term.getAttribute('href'), textContent: 'Glossary' }));
    term.removeAttribute('title');
    term.after(note);
    // It stays a link, because a button would not wrap with its sentence.
    term.addEventListener('click', (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      placeBelow(note, term);
      note.showPopover();
      announce(meaning);
    });
  }
}

/**
 * @param {HTMLElement} note
 * @param {HTMLElement} word
 */
function placeBelow(note, word) {
  const margin = 12;
  const box = word.getBoundingClientRect();
  const room = document.documentElement.clientWidth;
  const width = Math.min(380, room - 2 * margin);
  note.style.width = `${width}px`;
  note.style.left = `${Math.max(margin, Math.min(box.left, room - width - margin))}px`;
  const above = box.bottom > innerHeight - 160;
  note.style.top = `${scrollY + (above ? box.top - 6 : box.bottom + 6)}px`;
  note.style.translate = above ? '0 -100%' : '';
}

/** Notes the page for "Continue", once someone does something on it. Just opening a lesson stores nothing. */
function wirePlace() {
  const address = findAll('[data-place]')[0]?.dataset.place;
  if (!address) return;
  const noted = new AbortController();
  let stepped = false;
  const send = () => {
    noted.abort();
    navigator.sendBeacon(address);
  };
  /** @param {Event} event */
  const note = (event) => {
    // Stepping asks the server for nothing, so the note then waits for whatever comes next.
    if (closest(event, '#stage') || (event instanceof KeyboardEvent && event.key.startsWith('Arrow'))) stepped = true;
    else if (stepped || !closest(event, '.site, .crumb, .page-tabs, .lesson-foot a')) send(); // just leaving is not working
  };
  for (const type of ['click', 'keydown', 'wheel', 'touchmove']) document.addEventListener(type, note, { signal: noted.signal, passive: true });
  document.addEventListener('visibilitychange', () => stepped && send(), { signal: noted.signal });
}
