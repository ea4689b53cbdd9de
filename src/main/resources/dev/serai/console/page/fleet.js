// The members against the sets, the worst first.

import {get} from './api.js';
import {byId, el, fill} from './dom.js';
import {WITHIN_A_VIEW, goAsTyped, here, link} from './place.js';
import {counted, number} from './words.js';

const TONES = {failing: 'error', unknown: 'warning', held: 'warning', pending: 'warning', synced: 'good', unselected: ''};
const MARKS = {failing: '✖', unknown: '?', held: '‖', pending: '…', synced: '✓', unselected: '–'};

const search = byId('member');

goAsTyped(search, (member) => ({member, page: ''}));
addEventListener('hashchange', showWords);
showWords();

function showWords() {
  if (search.value !== here().member) {
    search.value = here().member;
  }
}

export async function refreshFleet(place) {
  const {member, set, state, page} = place;
  const fleet = await get('fleet', {member, set, state, page: /^\d{1,6}$/.test(page) ? page : ''});
  search.hidden = !fleet.on;
  fill(byId('fleet-sets'), fleet.on ? summary(fleet, place) : off());
  fill(byId('members'), fleet.on && members(fleet, place));
}

function off() {
  return [
    el('h2', 'This Serai has no fleet'),
    el('p', 'Start it with ', el('code', '--fleet'), ' to keep ConstraintSets on other clusters, or try ', el('code', 'serai sandbox --members 2'), '.'),
  ];
}

function summary({total, sets, caveats}, place) {
  return [
    el('h2', `${counted(total, 'member')}, ${counted(sets.length, 'set')}`),
    caveats.map((caveat) => el('p.note.warning', caveat)),
    el('div.sets', sets.map((set) => setCard(set, place))),
  ];
}

function setCard({name, fault, states, violations, revisions}, place) {
  const counts = Object.entries(states);
  const selected = counts.reduce((sum, [, count]) => sum + count, 0);
  return el(
    `div.card.${name === place.set ? 'chosen' : ''}`,
    el('p', el('a', {href: link({set: name, state: '', page: ''})}, el('b', name))),
    selected > 0 && el('p.faint', counted(selected, 'member'), violations > 0 && ` · ${counted(violations, 'violation')}`),
    revisions.map((held) => el('p.faint', `${counted(held.members, 'member')} on ${revisionName(held)}`)),
    fault && el('p.note.error', `Invalid: ${fault}`),
    el('p.tags', selected ? counts.map(([state, count]) => stateLink(state, count, {set: name})) : el('span.tag.warning', 'selects no member')),
  );
}

function revisionName({revision, latest}) {
  return `revision ${revision}${latest ? '' : ' (earlier)'}`;
}

function stateLink(state, count, changes, chosen = false) {
  return el(`a.tag.${TONES[state]}`, {href: link({state, page: '', ...changes}), 'aria-current': chosen}, `${number(count)} ${state}`);
}

function members(fleet, place) {
  const {total, states, matching, sets} = fleet;
  const columns = sets.map(({name}) => name).filter((name) => !place.set || name === place.set);
  const filtered = place.member || place.set || place.state;
  return [
    el(
      'p.tags',
      Object.entries(states).map(([state, count]) => stateLink(state, count, {}, state === place.state)),
      filtered && [el('span.faint', `${number(matching)} of ${number(total)} match`, place.set && ` in ${place.set}`), el('a', {href: link(WITHIN_A_VIEW)}, 'Show all')],
      pager(fleet),
    ),
    matching > 0 &&
      el(
        'div.matrix',
        el('table', el('thead', el('tr', ['Member', 'State', ...columns].map((title) => el('th', title)))), el('tbody', fleet.members.map((member) => row(member, columns)))),
      ),
    el('p.tags', pager(fleet)),
  ];
}

function pager({matching, page, pageSize}) {
  const last = Math.min(matching, page * pageSize);
  return matching > pageSize && el(
    'span.pager',
    page > 1 && el('a', {href: link({page: page - 1})}, 'Previous'),
    el('span.faint', `${number((page - 1) * pageSize + 1)}–${number(last)} of ${number(matching)}`),
    last < matching && el('a', {href: link({page: page + 1})}, 'Next'),
  );
}

function row({name, labels, standing, sets}, columns) {
  const passes = link({...WITHIN_A_VIEW, view: 'passes', subject: `member.serai.dev:${name}`});
  const own = Object.entries(labels).filter(([key]) => !key.includes('/')).map((label) => label.join('='));
  const reasons = new Map([standing, ...Object.values(sets)].filter(({message}) => message).map(({reason, message}) => [message, reason]));
  return el(
    'tr',
    el('td', el('a', {href: passes, title: 'Its passes'}, name), el('p.faint', own.join(' '))),
    el(
      'td',
      el(`span.tag.${TONES[standing.state]}`, standing.state),
      [...reasons].map(([message, reason], i) => el(i ? 'p.why' : 'span.why', ' ', el('b', reason), ` ${message}`)),
    ),
    columns.map((set) => cell(sets[set])),
  );
}

function cell(standing) {
  if (!standing?.state) {
    return el('td.faint', {title: 'The set does not select this member'}, MARKS.unselected);
  }
  const {state, reason, message, dryRun, violations, revision} = standing;
  return el(
    'td',
    el(`span.tag.${TONES[state]}`, {title: message || reason}, `${MARKS[state]} ${state}`),
    dryRun && el('span.faint', ' dryrun'),
    revision > 0 && el('p.faint', revisionName(standing)),
    violations > 0 && el('p.faint', counted(violations, 'violation')),
  );
}
