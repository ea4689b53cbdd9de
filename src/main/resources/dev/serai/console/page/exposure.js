// The Exposure view: each rule on each listener, with the state of each protection.

import {Refusal, get} from './api.js';
import {byId, el, fill} from './dom.js';
import {caveat} from './doubts.js';
import {whyNone} from './graph.js';
import {pager} from './pager.js';
import {link, linkToRequest} from './place.js';
import {mention} from './policy.js';
import {PROTECTIONS, stateTag} from './protections.js';
import {counted, matching, number, parse, qualified} from './words.js';

export async function refreshExposure({q, namespace, without, from}, overview) {
  try {
    const answer = await get('exposure', {q, namespace, without, from});
    fill(byId('exposure'), sheet(answer, without.split(',').filter(Boolean), overview));
  } catch (failure) {
    if (!(failure instanceof Refusal)) {
      throw failure;
    }
    fill(byId('exposure'), el('h2', 'Exposure is not known'), el('p.note.error', failure.status === 503 ? whyNone(overview) : failure.message));
  }
}

function sheet({all, page, rows, states, leftOut, totalLeftOut}, without, overview) {
  const head = el('tr', ['Requests', 'Rule and listener', 'Backends', ...Object.values(PROTECTIONS)].map((title) => el('th', title)));
  return [
    el('h2', page.total < all ? matching(page.total, all) : counted(all, 'row'), el('span.faint', ' A row is a rule on a listener. Pick protections to see the rows without them.')),
    caveat(overview),
    leftOut.map((note) => el('p.note.warning', note)),
    totalLeftOut > leftOut.length && el('p.note.warning', `${number(totalLeftOut - leftOut.length)} more such notes; serai exposure prints them all.`),
    el('div.tallies', Object.keys(PROTECTIONS).map((name) => tally(name, states[name], without))),
    pager(page, 'from'),
    rows.length > 0 && el('table.stacking', el('thead', head), rows.map(row)),
  ];
}

// As with `--without`, whatever is not surely on counts as lacking.
function tally(name, {on = 0, ...lacking}, without) {
  const chosen = without.includes(name);
  const others = chosen ? without.filter((each) => each !== name) : [...without, name];
  const sum = Object.values(lacking).reduce((total, count) => total + count, 0);
  const doubtful = ['conditional', 'unknown'].filter((state) => lacking[state]).map((state) => `, ${number(lacking[state])} ${state}`);
  return el(
    'a.card',
    {id: `without-${name}`, href: link({without: others.join(','), from: ''}), 'aria-current': chosen},
    el('span', PROTECTIONS[name]),
    el('b', `${number(sum)} without`),
    el('span.faint', `${number(on)} on`, doubtful),
  );
}

function row({listener, rule, hostnames, matches, backends, redirect, protection, caveats, request}) {
  const hosts = hostnames.map((name) => (name === '*' ? 'any host' : name)).join(', ');
  return el(
    'tbody',
    el(
      'tr',
      el('td', el('b', request ? el('a.request', {href: linkToRequest(request), title: 'Follow such a request'}, hosts) : hosts), matches.map((match) => el('p.faint', match))),
      el('td', mention(rule), el('p.faint', `on ${qualified(parse(listener))}`)),
      el('td', redirect ? 'redirect' : backends.map(({object, port}) => el('p', qualified(parse(object)), port && `:${port}`))),
      Object.entries(protection).map(([name, {state, from}]) =>
        el('td.verdict', {'data-label': PROTECTIONS[name], title: from.map((source) => qualified(parse(source))).join(', ')}, stateTag(state))),
    ),
    caveats.length > 0 && el('tr.caveats', el('td', {colspan: 8}, caveats.map((text) => el('p', text)))),
  );
}
