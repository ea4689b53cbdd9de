// The list beside the graph: the way to any object by keyboard, and into a folded graph.

import {byId, el, fill} from './dom.js';
import {linkToObject} from './place.js';
import {counted, matching, qualified} from './words.js';

const list = byId('objects');

list.addEventListener('keydown', (event) => {
  const links = [byId('q'), ...list.querySelectorAll('a')];
  const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
  if (step) {
    event.preventDefault();
    links[links.indexOf(event.target) + step]?.focus();
  }
});

export function showObjects({total, all, objects}) {
  fill(
    list,
    el('h3', total < all ? matching(total, all) : `${counted(all, 'object')} in the caches`),
    objects.length < total && el('p.faint', `The first ${objects.length}. Search or filter for the others.`),
    el('ul', objects.map(row)),
  );
}

/** Puts the focus on an object's row, or on the first if it has none. */
export function focusObject(locator) {
  const links = [...list.querySelectorAll('a')];
  (links.find(({dataset}) => dataset.locator === locator) ?? links[0])?.focus();
}

function row({object, severity}) {
  return el(
    'li',
    el(
      'a',
      {href: linkToObject(object.locator), 'data-locator': object.locator},
      el('span.faint', object.kind),
      el('span', qualified(object)),
      severity && el(`span.tag.${severity}`, severity),
    ),
  );
}
