// The table of findings.

import {byId, el, fill} from './dom.js';
import {faultCaveat} from './faults.js';
import {linkToObject} from './place.js';
import {firstOf, qualified} from './words.js';

export function showFindings({total, findings}, {fileFaults}) {
  const head = el('tr', ['Severity', 'Object', 'Reason', 'What to change'].map((title) => el('th', title)));
  fill(
    byId('findings'),
    el('h2', total ? firstOf(findings.length, total, 'finding') : fileFaults.length ? 'Findings are not known' : 'No findings'),
    faultCaveat(fileFaults),
    total > 0 && el('table', el('thead', head), el('tbody', findings.map(row))),
  );
}

function row({object, severity, reason, message}) {
  return el(
    'tr',
    el('td', el(`span.tag.${severity}`, severity)),
    el('td', el('span.faint', `${object.kind} `), el('a', {href: linkToObject(object.locator)}, qualified(object))),
    el('td', reason),
    el('td', message),
  );
}
