// The passes that match a query, newest first. While the reader has one open, or has gone back to older ones, no row
// comes or goes, and a button counts the newer ones.

import {Refusal, get} from './api.js';
import {el, fill} from './dom.js';
import {passRow} from './pass.js';
import {link} from './place.js';
import {refreshNow} from './refresh.js';
import {number} from './words.js';

const PAGE = 100;

/** A running pass has no id yet. */
const identity = ({time, route, object}) => `${time} ${route} ${object}`;

export class PassList {
  #extent = el('span');
  #state = el('span');
  #newer = el('button.newer', {hidden: ''});
  #runningRows = el('div');
  #endedRows = el('div');
  #older = el('button.older', {hidden: ''}, 'Load older passes');
  #end = el('span.faint');

  #query = null;
  #process;
  #running;
  #ended;
  #wentBack;

  constructor(parent) {
    parent.append(
      el('p.pass-status', this.#extent, this.#state, this.#newer),
      this.#runningRows,
      this.#endedRows,
      el('p.pass-end', this.#older, this.#end),
    );
    this.#newer.addEventListener('click', () => {
      this.#begin(this.#query);
      refreshNow();
    });
    this.#older.addEventListener('click', () => this.#loadOlder().catch((failure) => this.showFailure(failure)));
  }

  /** Another query empties the list at once. */
  choose(query) {
    if (JSON.stringify(query) !== JSON.stringify(this.#query)) {
      this.#begin(query);
    }
  }

  /** Returns Serai's answer. */
  async refresh() {
    const query = this.#query;
    const held = this.#isHeld();
    const tail = held && !this.#running.length ? 0 : PAGE;
    const answer = await get('history', {...query, after: this.#ended[0]?.pass.id ?? 0, tail});
    if (query !== this.#query) {
      return answer;
    }
    this.#process ??= answer.process;
    const restarted = this.#process !== answer.process;
    if (held || this.#isHeld()) {
      this.#hold(answer, restarted);
    } else if (restarted) {
      this.#begin(query);
      return this.refresh();
    } else {
      this.#advance(answer);
    }
    fill(this.#extent, extent(answer, query));
    return answer;
  }

  showFailure(failure) {
    const sentence = failure instanceof Refusal ? failure.message : 'Not following passes: Serai does not answer.';
    fill(this.#state, el('span.removed', {title: sentence}, sentence));
    this.#newer.hidden = true;
  }

  #begin(query) {
    // A copy, by which an answer that is on its way is known to be for the former list.
    this.#query = {...query};
    this.#process = null;
    this.#running = [];
    this.#ended = [];
    this.#wentBack = false;
    this.#newer.hidden = this.#older.hidden = true;
    [this.#extent, this.#state, this.#runningRows, this.#endedRows, this.#end].forEach((part) => fill(part));
  }

  #isHeld() {
    return this.#wentBack || [...this.#running, ...this.#ended].some(({element}) => element.open);
  }

  #hold({passes, running, inStretch}, restarted) {
    const known = new Map([...running, ...passes].map((pass) => [identity(pass), pass]));
    for (const row of this.#running.filter(({pass}) => pass.outcome === 'running')) {
      row.show(known.get(identity(row.pass)) ?? {...row.pass, outcome: 'ended'});
    }
    const shown = new Set(this.#running.map(({pass}) => identity(pass)));
    const newer = inStretch + running.length - [...running, ...passes].filter((pass) => shown.has(identity(pass))).length;
    fill(this.#state, el('span.tag', 'held'));
    fill(this.#newer, restarted ? 'Serai has restarted: show its passes' : newer ? `Show ${number(newer)} newer` : 'Follow again');
    this.#newer.hidden = false;
  }

  #advance(answer) {
    const {passes, running, inStretch} = answer;
    const ended = new Set(passes.map(identity));
    const former = new Map(this.#running.map((row) => [identity(row.pass), row]));
    const still = running.filter((pass) => !ended.has(identity(pass)));
    this.#running = still.map((pass) => former.get(identity(pass)) ?? passRow(pass));
    this.#running.forEach((row, index) => row.show(still[index]));
    place(this.#runningRows, this.#running);
    // If more have come than were sent, the former rows would stand below a gap.
    const kept = inStretch > passes.length ? [] : this.#ended;
    this.#ended = [...passes.map(passRow).reverse(), ...kept].slice(0, PAGE);
    place(this.#endedRows, this.#ended);
    fill(this.#state, el('span.tag.good', 'live'));
    this.#newer.hidden = true;
    this.#showEnd(answer);
  }

  async #loadOlder() {
    const query = this.#query;
    const last = this.#ended.at(-1);
    this.#wentBack = true;
    const answer = await get('history', {...query, before: last.pass.id});
    if (query === this.#query && last === this.#ended.at(-1) && answer.process === this.#process) {
      this.#ended.push(...answer.passes.map(passRow).reverse());
      place(this.#endedRows, this.#ended);
      this.#showEnd(answer);
    }
    refreshNow();
  }

  #showEnd({oldest, dropped, leading}) {
    const more = oldest > 0 && oldest < this.#ended.at(-1)?.pass.id;
    this.#older.hidden = !more;
    fill(
      this.#end,
      !leading && 'This replica stands by, and records only admissions. ',
      !more && dropped > 0 && `Serai has let go of ${passCount(dropped)}; a failure gives way only to later failures.`,
    );
  }
}

/** Moves no row that stays, which would take the focus from it. */
function place(parent, rows) {
  const wanted = new Set(rows.map(({element}) => element));
  [...parent.children].filter((child) => !wanted.has(child)).forEach((child) => child.remove());
  let next = parent.firstChild;
  for (const element of wanted) {
    if (element === next) {
      next = next.nextSibling;
    } else {
      parent.insertBefore(element, next);
    }
  }
}

function extent({matching, unsure, failed, onRecord, running}, query) {
  const filtered = Object.values(query).some(Boolean);
  return [
    filtered ? `${number(matching)} of ${passCount(onRecord)} match` : `${passCount(onRecord)} on record`,
    unsure > 0 && `, and ${number(unsure)} more may: not all of their objects were kept`,
    running.length > 0 && `, ${number(running.length)} running`,
    failed > 0 && !query.outcome && [', ', el('a.removed', {href: link({...query, view: 'passes', outcome: 'failed'})}, `${number(failed)} failed`)],
  ];
}

const passCount = (count) => (count === 1 ? '1 pass' : `${number(count)} passes`);
