// The table of findings.

import {byId, el, fill} from './dom.js';
import {caveat, doubts} from './doubts.js';
import {pager} from './pager.js';
import {linkToObject, linkToRequest} from './place.js';
import {counted, matching, qualified} from './words.js';

const STANDINGS = {TRUE: ['good.state', 'holds'], FALSE: ['error', 'broken'], UNKNOWN: ['warning', 'unknown']};

export function showFindings({total, all, page, findings, ofGraph, invariants}, overview) {
  const head = el('tr', ['Severity', 'Object', 'Reason', 'What to change'].map((title) => el('th', title)));
  const none = doubts(overview).length ? 'Findings are not known' : ofGraph ? 'No findings' : 'No findings from the jobs that run';
  fill(
    byId('findings'),
    el('h2', total < all ? matching(total, all) : all ? counted(all, 'finding') : none),
    caveat(overview),
    !ofGraph && el('p.note.warning', 'There is no graph, so attachments, rules and policies have not been checked.'),
    pager(page, 'from'),
    total > 0 && el('table.stacking', el('thead', head), el('tbody', findings.map(row))),
    invariants.length > 0 && [el('h2', counted(invariants.length, 'invariant')), invariants.map(invariant)],
  );
}

function row({object, severity, reason, message, source}) {
  return el(
    'tr',
    el('td', el(`span.tag.${severity}`, severity)),
    el('td', el('span.faint', `${object.kind} `), el('a', {href: linkToObject(object.locator)}, qualified(object)), source && el('code.source', source)),
    el('td', reason),
    el('td', message),
  );
}

function invariant({object, status, message, witnesses}) {
  const [tone, word] = STANDINGS[status];
  return el(
    'div.card.invariant',
    el('p', el(`span.tag.${tone}`, word), ' ', el('b', qualified(object))),
    el('p.faint', message),
    witnesses.map((request) => el('p', el('a', {href: linkToRequest(request)}, [`${request.method} ${request.url}`, ...request.headers].join(' with ')))),
  );
}
