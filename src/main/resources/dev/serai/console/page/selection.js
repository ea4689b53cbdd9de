// The selected object: its findings, conditions and effective policy.

import {byId, el, fill} from './dom.js';
import {link, linkToObject} from './place.js';
import {effectivePolicy} from './policy.js';
import {parse, qualified} from './words.js';

const STATUS = {True: 'good', False: 'error'};

let shown = '';

export function showSelection({cached, conditions, findings, policy}, {object, around}) {
  const parts = parse(object);
  fill(
    byId('about'),
    el(
      'p.links',
      el('a', {href: link({object: '', around: ''})}, '← All objects'),
      cached && around !== object && el('a', {href: linkToObject(object)}, 'Draw only its surroundings'),
    ),
    el('h2', qualified(parts)),
    el('p.faint', parts.kind),
    !cached && el('p.note', 'No cache holds this object. It is gone, or no route watches it.'),
    findings.map(({severity, reason, message}) => el(`p.note.${severity}`, el('b', reason), ` ${message}`)),
    cached && [el('h3', 'Conditions'), conditions.length ? conditions.map(condition) : el('p.faint', 'None.')],
    policy && effectivePolicy(policy),
  );
  if (shown !== object) {
    shown = object;
    byId('about').scrollTop = 0;
    byId('selection').focus();
  }
}

function condition({headline, status, message}) {
  return el(`p.condition.${STATUS[status] ?? 'warning'}`, el('b', headline), el('span.faint', message));
}
