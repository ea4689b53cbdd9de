// The list beside the graph: the way to any object by keyboard, and into a folded graph.

import {byId, el, fill} from './dom.js';
import {linkToObject} from './place.js';
import {firstOf, qualified} from './words.js';

export function showObjects({total, objects}) {
  fill(
    byId('objects'),
    el('h3', firstOf(objects.length, total, 'object'), ' in the caches'),
    el('ul', objects.map(row)),
    objects.length < total && el('p.faint', 'Search or filter to find the others.'),
  );
}

function row({object, severity}) {
  return el(
    'li',
    el(
      'a',
      {href: linkToObject(object.locator)},
      el('span.faint', object.kind),
      el('span', qualified(object)),
      severity && el(`span.tag.${severity}`, severity),
    ),
  );
}
