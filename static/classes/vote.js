/* global announce, callServer, closest, findAll, reportFailure, toast */
/* exported Ballot */

/** A student's vote. The page shows it as counted only once the server has stored it. */
class Ballot {
  /** @param {HTMLElement} live */
  constructor(live) {
    this.live = live;
    /** @type {{round: number, chosen: number[] | null}} */
    this.stored = { round: 0, chosen: null };
    this.sending = Promise.resolve();
    this.unsent = 0;
    this.announced = 0;
    live.addEventListener('change', (event) => closest(event, '[data-ballot]') && this.send());
  }

  /** @returns {number} */
  get round() {
    return Number(findAll('[data-round]', this.live)[0]?.dataset.round ?? 0);
  }

  /** @param {{round: number, chosen: number[] | null}} stored */
  restore(stored) {
    this.stored = stored;
    this.draw();
  }

  /** Changes go one after the other, so the last tap is the one that stands. */
  send() {
    const vote = { round: this.round, chosen: findAll('[data-ballot] :checked', this.live).map((input) => Number(input.getAttribute('value'))) };
    this.unsent++;
    this.draw();
    this.sending = this.sending
      .then(() => callServer(this.live.dataset.sendsTo ?? '', { method: 'POST', body: JSON.stringify(vote), signal: AbortSignal.timeout(15_000) }))
      .then(() => {
        this.stored = vote;
        toast('');
      }, reportFailure)
      .then(() => {
        this.unsent--;
        this.draw();
      });
  }

  draw() {
    const chosen = (this.stored.round === this.round && this.stored.chosen) || [];
    const state = chosen.length > 0 ? '✓ Your vote is in. You can change it until it closes.' : 'Tap to vote.';
    for (const note of findAll('[data-vote-state]', this.live)) note.textContent = this.unsent > 0 ? 'Sending…' : state;
    for (const row of findAll('[data-option]', this.live)) row.classList.toggle('mine', chosen.includes(Number(row.dataset.option)));
    for (const input of this.unsent > 0 ? [] : this.live.querySelectorAll('input')) {
      if (input.name === 'chosen') input.checked = chosen.includes(Number(input.value));
    }
    if (this.round > this.announced) announce(`A vote is open. ${findAll('.poll h3', this.live)[0].innerText}`);
    this.announced = Math.max(this.announced, this.round);
  }
}
