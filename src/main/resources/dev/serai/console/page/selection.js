// The selected object: its findings, conditions and effective policy.

import {byId, el, fill} from './dom.js';
import {caveat, doubts} from './doubts.js';
import {focusObject} from './objects.js';
import {here, link, linkToObject} from './place.js';
import {effectivePolicy} from './policy.js';
import {parse, qualified} from './words.js';

const STATUS = {True: 'good', False: 'error'};

let selected = '';
let cameFromGraph = false;

// The panel takes the focus, so that the keys scroll it, and gives it back to where the object was picked.
addEventListener('drawn', () => {
  const {view, object} = here();
  if (view !== 'topology' || object === selected) {
    return;
  }
  const focused = document.activeElement;
  if (object) {
    cameFromGraph = selected ? cameFromGraph : focused === byId('graph');
    byId('about').scrollTop = 0;
    // In a narrow window the panel is below the graph.
    byId('selection').scrollIntoView();
    byId('about').focus({preventScroll: true});
  } else if (!byId('filters').contains(focused)) {
    cameFromGraph ? byId('graph').focus() : focusObject(selected);
  }
  selected = object;
});

export function showSelection({cached, conditions, findings, policy}, {object, around}, overview) {
  const parts = parse(object);
  fill(
    byId('about'),
    el(
      'p.links',
      el('a', {href: link({object: '', around: '', paths: ''})}, '← All objects'),
      cached && around !== object && el('a', {href: linkToObject(object)}, 'Draw only its surroundings'),
    ),
    el('h2', qualified(parts)),
    el('p.faint', parts.kind),
    caveat(overview),
    !cached && el('p.note', 'No cache holds this object.', !doubts(overview).length && ' It is gone, or no route watches it.'),
    findings.map(({severity, reason, message}) => el(`p.note.${severity}`, el('b', reason), ` ${message}`)),
    cached && [el('h3', 'Conditions'), conditions.length ? conditions.map(condition) : el('p.faint', 'None.')],
    policy ? effectivePolicy(policy) : cached && el('p.note', 'It is in no graph, so its effective policy is not known.'),
  );
}

function condition({headline, status, message}) {
  return el(`p.condition.${STATUS[status] ?? 'warning'}`, el('b', headline), el('span.faint', message));
}
